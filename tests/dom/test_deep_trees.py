"""Scripts can build trees of any depth. These grow the heap, so each test has its own server."""

BUILDERS = [
    "leaf = leaf.appendChild(document.createElement('b'))",
    "const above = document.createElement('b'); above.append(root); root = above",
]


def test_trees_100000_deep_harm_nothing(start_server):
    browser = start_server().browser()
    for step in BUILDERS:
        browser.show("<p>still here")
        assert browser.eval(f"""(() => {{
            let root = document.createElement("b"), leaf = root, heard = 0;
            for (let depth = 0; depth < 100000; depth++) {{ {step} }}
            leaf.textContent = "leaf";
            document.body.append(root);
            root.addEventListener("x", () => heard++);
            leaf.dispatchEvent(new Event("x", {{bubbles: true}}));
            return [root.textContent, heard];
            }})()""") == ["leaf", 1]
        assert "still here" in browser.read().text
    browser.show("<script>document.title = 'Scripts still run'</script>")
    assert browser.eval("document.title") == "Scripts still run"


def test_endless_walks_up_a_deep_tree_are_stopped(start_server):
    browser = start_server("--freeze-clock", MAX_WORK_MS="1500").browser()
    browser.show("<p>still here")
    report = browser.call(
        "eval",
        script="""let leaf = document.createElement("b");
        for (let depth = 0; depth < 10000; depth++) leaf = leaf.appendChild(leaf.cloneNode());
        for (;;) leaf.getRootNode()""",
    )
    assert "MAX_WORK_MS" in report.text
