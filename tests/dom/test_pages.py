"""The DOM as page scripts see it, on the real engine."""


def run(browser, markup, script):
    browser.show(f"<!doctype html><body>{markup}")
    return browser.eval(f"(async () => {{ const log = []; {script}; return log; }})()")


def test_events_are_retargeted_and_closed_trees_stay_hidden(browser):
    log = run(
        browser,
        "<div id=host><i id=light></i></div>",
        """
        const root = host.attachShadow({mode: "closed"});
        root.innerHTML = "<p id=inner><slot id=slot></slot></p>";
        const ids = (nodes) => nodes.map((node) => node.id).filter(Boolean);
        const note = (event) => log.push(`${event.target.id}: ${ids(event.composedPath())}`);
        root.addEventListener("x", note);
        document.addEventListener("x", note);
        root.firstChild.dispatchEvent(new Event("x", {bubbles: true, composed: true}));
        root.firstChild.dispatchEvent(new Event("x", {bubbles: true}));
        light.dispatchEvent(new Event("x", {bubbles: true}))""",
    )
    assert log == [
        "inner: inner,host",
        "host: host",
        "inner: inner",
        "light: light,slot,inner,host",
        "light: light,host",
    ]


def test_handler_attributes_run_in_the_scope_of_element_form_and_document(browser):
    browser.show("""<body onload="window.seen = [event.type]"><form><input name=q value=word>
        <button onclick="seen.push(q.value, tagName, compatMode); return false">Go""")
    browser.click("button")
    assert browser.eval("seen") == ["load", "word", "BUTTON", "BackCompat"]


def test_custom_elements_hear_of_each_change_before_the_call_returns(browser):
    log = run(
        browser,
        "<x-a size=1></x-a>",
        """
        customElements.define("x-a", class extends HTMLElement {
          static observedAttributes = ["size"];
          constructor() { super(); log.push("constructed"); }
          attributeChangedCallback(name, old, value) { log.push(`${name} ${old} ${value}`); }
          connectedCallback() { log.push("connected"); }
          disconnectedCallback() { log.push("disconnected"); }
        });
        const element = document.querySelector("x-a:defined");
        element.attributes.size.value = 2;
        document.body.innerHTML = "";
        element.cloneNode()""",
    )
    assert log == [
        *("constructed", "size null 1", "connected", "size 1 2", "disconnected"),
        *("constructed", "size null 2"),
    ]


def test_a_form_associated_element_submits_validates_and_resets(browser):
    log = run(
        browser,
        "<form><x-field name=colour></x-field></form>",
        """
        customElements.define("x-field", class extends HTMLElement {
          static formAssociated = true;
          internals = this.attachInternals();
          formAssociatedCallback(form) { log.push(form.tagName); }
          formResetCallback() { log.push("reset"); }
        });
        const form = document.forms[0], {internals} = form.elements.colour;
        internals.setFormValue("teal");
        internals.setValidity({valueMissing: true}, "Pick one");
        internals.states.add("open");
        log.push(new FormData(form).get("colour"), form.checkValidity());
        log.push(form.firstChild.matches(":state(open):invalid"));
        form.reset()""",
    )
    assert log == ["FORM", "teal", False, True, "reset"]


def test_a_mutation_observer_follows_a_removed_subtree_until_it_is_notified(browser):
    log = run(
        browser,
        "<div id=root><p id=child></p></div>",
        """
        const {child} = window;
        new MutationObserver((records) => log.push(records.map((r) => `${r.type} ${r.oldValue}`)))
          .observe(root, {subtree: true, childList: true, attributeOldValue: true});
        child.remove();
        child.id = "gone";
        await null;
        child.id = "unseen";
        await null""",
    )
    assert log == [["childList null", "attributes child"]]


def test_live_collections_follow_the_tree(browser):
    log = run(
        browser,
        "<ul><li class=on id=first></li>text</ul>",
        """
        const list = document.querySelector("ul");
        const all = [list.childNodes, list.children, document.getElementsByClassName("on")];
        const count = () => log.push(all.map((each) => each.length).join());
        count();
        list.append(document.createElement("li"));
        count();
        list.lastChild.classList.add("on");
        count();
        log.push(list.children.first === list.firstChild, Object.keys(list.children))""",
    )
    assert log == ["2,1,1", "3,2,1", "3,2,2", True, ["0", "1"]]


def test_the_selection_and_its_range_are_one(browser):
    log = run(
        browser,
        "<p id=text>one <b>two</b> three</p>",
        """
        const selection = getSelection();
        selection.setBaseAndExtent(text.lastChild, 3, text.firstChild, 1);
        log.push(`${selection}`, selection.direction);
        selection.getRangeAt(0).surroundContents(document.createElement("mark"));
        log.push(text.innerHTML, selection.getRangeAt(0) === selection.getRangeAt(0))""",
    )
    assert log == ["ne two th", "backward", "o<mark>ne <b>two</b> th</mark>ree", True]


def test_the_parser_constructs_an_element_before_its_attributes_and_children(browser):
    browser.show("""<script>
        var log = [];
        customElements.define("x-a", class extends HTMLElement {
          static observedAttributes = ["size"];
          constructor() { super(); log.push([this.attributes.length, this.isConnected]); }
          attributeChangedCallback(name) { log.push(name); }
          connectedCallback() { log.push(this.childNodes.length); }
        });
        </script><x-a size=1>text</x-a>""")
    assert browser.eval("[...log, document.body.textContent]") == [[0, False], "size", 0, "text"]


def test_walkers_and_iterators_skip_reject_and_survive_removal(browser):
    log = run(
        browser,
        "<p id=a><b id=b></b></p><p id=c><b id=d></b></p><p id=e></p>",
        """
        const verdicts = {a: NodeFilter.FILTER_REJECT, c: NodeFilter.FILTER_SKIP};
        const walker = document.createTreeWalker(document.body, 1, ({id}) => verdicts[id] ?? 1);
        while (walker.nextNode()) log.push(walker.currentNode.id);
        const iterator = document.createNodeIterator(document.body, NodeFilter.SHOW_ELEMENT);
        for (let node; (node = iterator.nextNode()); ) {
          log.push(node.id);
          if (node.id === "a") node.remove();
        }""",
    )
    assert log == ["d", "e", "", "a", "c", "d", "e"]


def test_an_exception_is_reported_to_the_window_of_the_listener_that_threw(browser):
    log = run(
        browser,
        "<iframe></iframe>",
        """
        onerror = () => log.push("top");
        frames[0].onerror = (message) => log.push(message);
        addEventListener("x", new frames[0].Function("throw new RangeError('far')"));
        dispatchEvent(new Event("x"))""",
    )
    assert log == ["Uncaught RangeError: far"]
