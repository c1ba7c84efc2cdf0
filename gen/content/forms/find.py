"""Tells which form a file is in, by what it holds more than by its name."""

from gen.content.forms import delimited, lists, markdown
from gen.content.forms.grid import join_continued, read_grid
from gen.content.forms.numbered import read_numbered
from gen.content.forms.sheet import Sheet


def find_sheets(text: str, name: str, suffix: str) -> list[Sheet]:
    """Every table in the text, in order. `name` and `suffix` are the file's."""
    is_markdown, is_spreadsheet = suffix in (".md", ".markdown"), suffix in (".csv", ".tsv")
    lines = markdown.without_front_matter(text.split("\n"))
    if is_markdown:
        lines = markdown.without_asides(lines)
    sheets = [sheet for sheet in markdown.take_pipe_tables(lines) if sheet.entries]
    if not sheets and not is_markdown:
        if records := delimited.find_records(lines, spreadsheet=is_spreadsheet):
            return join_continued([sheet for sheet in read_grid(records) if sheet.entries])
        if is_spreadsheet:
            lines = delimited.unquoted(lines)
    lines = lists.with_marked_titles(lines)
    listed = read_numbered(lines)
    # Beside a table with rolls or columns, bullets and plain lines are prose.
    if not sheets and not listed:
        listed = lists.read_list(lines, name, markdown=is_markdown)
    for sheet in listed if is_markdown else []:
        for entry in sheet.entries:
            entry.cells = [markdown.plain(cell) for cell in entry.cells]
    return sorted(join_continued(sheets) + listed, key=lambda sheet: sheet.entries[0].line)
