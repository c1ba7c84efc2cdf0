"""The GM sheet as styled text in one system's terms, for the PDF, Markdown and HTML to lay out."""
