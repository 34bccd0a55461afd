"""Holding Python back at a later start, and letting it go."""

STATE = "JSON.parse(local.get('snapshot'))"
# Holds Python back until the test lets it go, and counts starts.
HOLD = """
const { instantiate } = WebAssembly;
const released = new Promise((go) => (window.release = go));
WebAssembly.instantiate = async (...given) => (window.name === "held" && (await released), instantiate(...given));
"""


def back_again(phone):
    """Reloads with Python held back."""
    phone.settle()
    phone.page.evaluate("window.name = 'held'")
    phone.page.reload(wait_until="domcontentloaded")


def released(phone):
    phone.page.evaluate("window.name = '', release()")
    return phone.ready()
