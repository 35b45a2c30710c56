"""A module a part of the explorer. A page is a function from a query to its template's context."""
