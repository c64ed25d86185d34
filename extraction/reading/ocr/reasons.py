"""What a user is told of a page that OCR could not read in full."""

HOW_TO_INSTALL = "Install its packages: `pip install 'rapidocr==3.10.*' onnxruntime`."
NOT_INSTALLED = f"The page can only be read by OCR. {HOW_TO_INSTALL}"
ILLEGIBLE = "The picture of the page is not legible. Scan it flat, at 200 dpi or more."
ROW_ILLEGIBLE = "A line among the scan's amounts is smudged or struck out, and may be a row. Scan a clean copy."
