"""PDFs of our own texts, printed by Chromium."""

STYLE = "body { font: 10pt/1.25 serif } section { columns: 2; break-after: page } h2 { font-size: 14pt }"


def printed(browser, pages):
    """A PDF in two columns, with a running head and page numbers, from the HTML of each page."""
    page = browser.new_page()
    page.set_content(f"<style>{STYLE}</style>" + "".join(f"<section>{each}</section>" for each in pages))
    small = '<div style="font-size: 8pt; margin: auto">{}</div>'
    pdf = page.pdf(
        display_header_footer=True,
        header_template=small.format("Lantern Press"),
        footer_template=small.format('<span class="pageNumber"></span>'),
        margin=dict.fromkeys(("top", "right", "bottom", "left"), "2cm"),
    )
    page.close()
    return pdf
