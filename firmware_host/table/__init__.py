"""Who is here, at which seat, and what each is asked. It takes answers and gives views."""
