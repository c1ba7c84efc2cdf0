"""Reads PDFs back."""

import pypdfium2


def pages(source):
    """The text of each page, with its white space made single spaces."""
    with pypdfium2.PdfDocument(source) as pdf:
        return [" ".join(page.get_textpage().get_text_range().split()) for page in pdf]


def overhang(source):
    """The numbers of the pages on which text runs within 5 mm of the paper's edge."""
    found, edge = [], 5 * 72 / 25.4
    with pypdfium2.PdfDocument(source) as pdf:
        for number, page in enumerate(pdf, 1):
            text, (width, height) = page.get_textpage(), page.get_size()
            boxes = [text.get_rect(i) for i in range(text.count_rects())]
            if any(min(a, b, width - c, height - d) < edge for a, b, c, d in boxes):
                found.append(number)
    return found
