class UserError(Exception):
    """A mistake that the user can put right. It is printed as it is, with exit status 2."""
