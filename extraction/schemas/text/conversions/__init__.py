"""Values that a field asks for in another form than they are printed in."""
