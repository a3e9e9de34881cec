"""What each page says. A page is a function from a visit and its parameters to a value, shown as HTML or JSON.

Its docstring is public: it describes the address in OpenAPI and on /data.
"""
