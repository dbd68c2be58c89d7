"""Events in a plain table, CSV or xlsx: the template's columns, or SPADL's."""
