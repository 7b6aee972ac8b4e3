"""Detached trees are freed once no script can reach them, and only then."""

CHURN = """
function churn(rounds) {
  for (let round = 0; round < rounds; round++) {
    app.innerHTML = "<p><b>cell</b></p>".repeat(100);
    for (const cell of app.querySelectorAll("b")) cell.onclick = () => cell.remove();
  }
}"""


def test_unreachable_trees_are_freed_with_their_listeners(browser):
    browser.show(f"<div id=app></div><script>{CHURN}</script>")
    browser.eval("""churn(1);
        window.cell = new WeakRef(app.querySelector("b"));
        window.parsed = new WeakRef(new DOMParser().parseFromString("<p>x", "text/html"));
        churn(20)""")
    assert browser.eval("[cell.deref() === undefined, parsed.deref() === undefined]") == [True] * 2


def test_any_node_keeps_its_whole_tree_with_properties_and_listeners(browser):
    browser.show(f"<div id=app></div><script>{CHURN}</script>")
    browser.eval("""{
        const parsed = new DOMParser().parseFromString("<title>kept</title>", "text/html");
        const [host, other] = ["div", "p"].map((name) => parsed.createElement(name));
        host.attachShadow({mode: "open"}).innerHTML = "<i>inside</i>";
        host.note = "mine";
        host.addEventListener("x", () => (window.heard = true));
        window.text = host.shadowRoot.firstChild.firstChild;
        other.textContent = "ranged";
        (window.range = new Range()).selectNodeContents(other);
        } churn(20)""")
    assert browser.eval("""{
        const {host} = text.getRootNode();
        host.dispatchEvent(new Event("x"));
        [host.note, heard, host.ownerDocument.title, `${range}`]
        }""") == ["mine", True, "kept", "ranged"]


def test_a_style_keeps_its_element(browser):
    browser.show(f"<div id=app></div><script>{CHURN}</script>")
    browser.eval("""window.inline = document.createElement("p").style;
        inline.color = "red";
        window.computed = getComputedStyle(document.createElement("p"));
        churn(20)""")
    assert browser.eval("[inline.color, computed.color]") == ["red", ""]


def test_the_realms_of_removed_frames_are_freed(browser):
    browser.show("<body><script>var kept</script>")
    text = browser.eval("""(async () => {
        for (let count = 0; count < 45; count++) {
          const frame = document.body.appendChild(document.createElement("iframe"));
          frame.contentDocument.body.innerHTML = `<p><b>${count}</b></p>`;
          kept ??= frame.contentDocument.body;
          frame.remove();
          await new Promise((resolve) => setTimeout(resolve));
        }
        return kept.firstChild.firstChild.outerHTML;
        })()""")
    assert text == "<b>0</b>"


def test_a_frozen_node_still_has_its_parts(browser):
    browser.show("<p id=p>a")
    assert browser.eval("Object.freeze(p), [p.childNodes.length, p.style.length]") == [1, 0]
