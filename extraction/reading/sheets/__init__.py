"""Spreadsheets: CSV, Excel workbooks and HTML tables, laid out as pages."""
