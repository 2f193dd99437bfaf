"""Reading and writing files: their text, their rows and their headers. It knows no poker."""
