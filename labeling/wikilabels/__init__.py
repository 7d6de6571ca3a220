"""The edge toward Wiki Labels: its forms, campaigns and read routes, in Winnow's terms."""
