"""What is stored and shown: texts, values, fields, documents and changes to them."""
