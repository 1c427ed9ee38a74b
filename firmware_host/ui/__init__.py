"""What people see: panels, web pages and paper."""
