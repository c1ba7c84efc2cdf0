"""The GM sheet as styled text in one system's terms, which the PDF, Markdown and HTML all lay out."""
