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


def test_every_part_keeps_its_node(browser):
    browser.show(f"<div id=app></div><script>{CHURN}</script>")
    browser.eval("""const make = (html) => {
            const parent = document.createElement("div");
            parent.innerHTML = html;
            return parent.firstChild;
        };
        customElements.define("x-y", class extends HTMLElement { own = this.attachInternals() });
        const range = new Range();
        range.selectNodeContents(make("<p>abc"));
        window.parts = [
            [make("<p>").attachShadow({mode: "open"}).styleSheets, (p) => p.length, 0],
            [make("<p class=a>").classList, (p) => p.value, "a"],
            [make("<p data-a=1>").dataset, (p) => p.a, "1"],
            [make("<p id=a>").attributes, (p) => p[0].ownerElement.id, "a"],
            [make("<p>a").childNodes, (p) => p[0].data, "a"],
            [make("<p><b>").getElementsByTagName("b"), (p) => p.length, 1],
            [make("<p><b>").querySelectorAll("b"), (p) => p[0].parentNode.localName, "p"],
            [make("<select><option>a").options, (p) => p.selectedIndex, 0],
            [make("<form><input name=a>").elements, (p) => p.a.name, "a"],
            [make("<input required>").validity, (p) => p.valueMissing, true],
            [make("<table><tr>").rows, (p) => p.length, 1],
            [make("<canvas width=3>").getContext("2d"), (p) => p.canvas.width, 3],
            [make("<svg viewBox='0 0 3 4'>").viewBox, (p) => p.baseVal.width, 3],
            [make("<svg width=3>").width.baseVal, (p) => p.value, 3],
            [make("<p>").animate({opacity: 0}, 1e6), (p) => p.effect.target.localName, "p"],
            [document.createElement("x-y").own, (p) => p.shadowRoot, null],
            [document.createTreeWalker(make("<p>a")), (p) => p.nextNode().data, "a"],
            [document.createNodeIterator(make("<p>a")), (p) => p.nextNode().localName, "p"],
            [range, (p) => `${p}`, "abc"],
        ];
        churn(20)""")
    wrong = browser.eval("""parts.filter(([part, read, expected]) => {
            try { return read(part) !== expected } catch { return true }
        }).map(([part, read]) => `${part.constructor.name} ${read}`)""")
    assert wrong == []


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
