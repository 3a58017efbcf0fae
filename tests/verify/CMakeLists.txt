hipshift_add_scripts()
