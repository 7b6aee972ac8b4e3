def test_a_script_moves_and_extends_the_selection_as_the_keys_would(browser):
    browser.show("<div id=box contenteditable>one <b>two</b> three</div>")
    assert browser.eval("""(() => {
        const selection = getSelection(), seen = [];
        selection.collapse(box.lastChild, 6);
        for (const step of [["extend", "backward", "word"], ["extend", "left", "character"]]) {
            selection.modify(...step);
            seen.push(`${selection}`);
        }
        selection.modify("move", "backward", "lineboundary");
        return [...seen, selection.anchorNode.data, selection.anchorOffset];
    })()""") == ["three", " three", "one ", 0]
