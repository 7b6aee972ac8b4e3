"""The HTML interfaces, as a page's scripts see them."""

from urllib.parse import parse_qsl


def test_attributes_reflect_by_their_types(browser, site):
    browser.show("<base href=/a/><a id=a href='b?c#d'></a><input id=i type=EMAIL maxlength=x>")
    assert browser.eval("""(() => {
        const cell = document.createElement("td");
        cell.colSpan = 5000;
        a.hash = "e";
        a.dataset.userId = 7;
        a.ariaDescribedByElements = [i];
        return [a.href, a.pathname, i.type, i.maxLength, cell.colSpan,
            a.getAttribute("data-user-id"), a.ariaDescribedByElements[0] === i];
    })()""") == [f"{site.origin}/a/b?c#e", "/a/b", "email", -1, 1000, "7", True]


def test_elements_have_their_interfaces(browser):
    browser.show("<body><q></q><video></video><x-y></x-y><blink></blink><svg><path/></svg>")
    names = browser.eval("[...document.body.querySelectorAll('*')].map(e => e.constructor.name)")
    assert names == [
        *("HTMLQuoteElement", "HTMLVideoElement", "HTMLElement", "HTMLUnknownElement"),
        *("SVGSVGElement", "SVGPathElement"),
    ]


def test_forms_and_controls_are_found_by_name(browser):
    browser.show("""<form name=order><input name=submit>
        <input type=radio name=size value=s><input type=radio name=size value=m>
        <select name=color><option>red</select></form>""")
    assert browser.eval("""(() => {
        const form = document.order;
        form.size.value = "m";
        form.color.options[1] = new Option("Blue", "blue", false, true);
        const found = [form.submit.localName, form[2].checked, form.elements.color.value];
        form.remove();
        return [...found, "order" in document];
    })()""") == ["input", True, "blue", False]


def test_formdata_listeners_change_what_is_sent(browser, site):
    site.page("/sent", "Thanks")
    browser.show("""<form method=post action=/sent><input name=a value=1><input name=b value=2>
        <button>Send</button></form>
        <script>
        addEventListener("formdata", ({ formData }) => {
            formData.delete("a");
            formData.append("c", "3");
        });
        </script>""")
    browser.click("button")
    assert parse_qsl(site.requests_to("/sent")[0].body.decode()) == [("b", "2"), ("c", "3")]


def test_a_button_that_also_submits_by_script_posts_once(browser, site):
    site.page("/once", "Thanks")
    browser.show("<form method=post action=/once><button name=b onclick=form.submit()>Go</button>")
    browser.click("button")
    assert [request.body for request in site.requests_to("/once")] == [b"b="]


def test_a_script_sets_files_and_reads_them_back(browser):
    browser.show("<form id=f><input type=file name=file id=i></form>")
    assert browser.eval("""(() => {
        const transfer = new DataTransfer();
        const file = new File(["abc"], "a.txt");
        transfer.items.add(file);
        i.files = transfer.files;
        return [i.value, new FormData(f).get("file") === file];
    })()""") == ["C:\\fakepath\\a.txt", True]


def test_patterns_are_javascript_regular_expressions(browser):
    browser.show(r"""<input pattern="\d{3}-\p{Lu}" value="123-É">
        <input pattern="\d{3}-\d" value="1">
        <input pattern="https://.*" value="x"><input pattern="(" value="x">""")
    script = "[...document.querySelectorAll('input')].map(e => e.validity.patternMismatch)"
    assert browser.eval(script) == [False, True, True, False]


def test_styles_follow_the_state_of_controls(browser):
    browser.show("""<style>form:invalid p, :checked + i { display: none }</style>
        <form><input id=a required><p>ready</p><input id=b type=checkbox><i>unticked</i></form>""")
    read = "document.body.innerText.split(/\\s+/).filter(Boolean)"
    assert browser.eval(read) == ["unticked"]
    browser.eval("a.value = 'x', b.click()")
    assert browser.eval(read) == ["ready"]


def test_tables_are_built_through_their_own_methods(browser):
    browser.show("<table id=t></table>")
    browser.eval("t.insertRow().insertCell().innerText = 'a\\nb', t.createTHead().insertRow(), 0")
    assert browser.eval("[t.innerHTML, t.tBodies[0].rows[0].rowIndex]") == [
        "<thead><tr></tr></thead><tbody><tr><td>a<br>b</td></tr></tbody>",
        1,
    ]
