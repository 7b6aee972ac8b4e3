"""The CSS object model and animations, on the real engine."""

from tests.support.site import Response


def test_inline_style_is_the_attribute(browser):
    browser.show("<p id=p style='color: red; nonsense: 1'>")
    assert browser.eval(
        """p.style.marginTop = "1px"; p.style.width = "wide"; p.style.color = "";
        for (const side of ["right", "bottom", "left"]) p.style[`margin-${side}`] = "1PX";
        p.style.setProperty("--gap", " 2px", "important");
        [p.getAttribute("style"), p.style.length, "transform" in p.style, "nonsense" in p.style]"""
    ) == ["margin: 1px; --gap: 2px !important;", 5, True, False]


def test_a_shorthand_with_a_variable_survives_a_change_to_one_longhand(browser):
    browser.show("<p id=p style='--gap: 2px'>")
    assert (
        browser.eval(
            """p.style.padding = "var(--gap)"; p.style.paddingTop = "1px";
            getComputedStyle(p).padding"""
        )
        == "1px 2px 2px"
    )


def test_edits_to_a_sheet_apply_at_once(browser):
    browser.show("<style id=s>p { order: 1 } :nonsense {} @media screen {}</style><p id=p>")
    assert browser.eval(
        """const { sheet } = s, seen = [], look = () => seen.push(getComputedStyle(p).order);
        look(); sheet.insertRule("p{order:2}", 1);
        look(); sheet.cssRules[1].style.order = 3;
        look(); sheet.cssRules[2].insertRule("#p{order:4}");
        look(); sheet.cssRules[2].media.mediaText = "print";
        look(); sheet.cssRules[1].selectorText = "b";
        look(); sheet.disabled = true;
        look(); [seen.join(""), sheet.cssRules[1].cssText]"""
    ) == ["1234310", "b { order: 3; }"]


def test_a_constructed_sheet_is_shared_by_the_roots_that_adopt_it(browser):
    browser.show("<p id=a></p><p id=b></p>")
    assert browser.eval(
        """const sheet = new CSSStyleSheet(), seen = [];
        const look = () => seen.push([a, b].map((p) => getComputedStyle(p).order).join(""));
        sheet.replaceSync(":host { order: 1 }");
        a.attachShadow({ mode: "open" }).adoptedStyleSheets = [sheet];
        b.attachShadow({ mode: "open" }).adoptedStyleSheets.push(sheet);
        look(); sheet.replaceSync(":host { order: 2 }");
        look(); a.shadowRoot.adoptedStyleSheets.pop();
        look(); b.shadowRoot.adoptedStyleSheets.length = 0;
        look(); seen"""
    ) == ["11", "22", "02", "00"]


def test_a_cross_origin_sheet_applies_but_cannot_be_read(browser, other_site):
    css = Response("p { background: url(a.png) }", headers={"content-type": "text/css"})
    url = other_site.route("/css/a.css", lambda request: css)
    browser.show(f"<link rel=stylesheet href='{url}'><p id=p>")
    assert browser.eval(
        """let refusal;
        try { document.styleSheets[0].cssRules } catch (error) { refusal = error.name }
        [refusal, getComputedStyle(p).backgroundImage]"""
    ) == ["SecurityError", f'url("{url.replace("a.css", "a.png")}")']


def test_queries(browser):
    browser.show("")
    assert browser.eval(
        """[matchMedia("(min-width: 80em)").matches, matchMedia("print, (width > 80em)").matches,
        CSS.supports("display", "grid"), CSS.supports("(display: nonsense)"), CSS.escape("1 a")]"""
    ) == [True, False, True, False, "\\31 \\ a"]


def test_rules_that_a_script_holds_outlast_the_call(browser):
    browser.show("<style id=s>@media screen { p { order: 1 } }</style><p id=p>")
    browser.eval("void (window.rule = s.sheet.cssRules[0].cssRules[0])")
    assert browser.eval("rule.style.order = 2; getComputedStyle(p).order") == "2"


def test_container_queries_are_settled_when_a_page_has_opened(browser):
    browser.show(
        """<style>
          div { container-type: inline-size; width: 200px }
          @container (width > 300px) { button { display: none } }
        </style><div><button>Narrow</button></div>"""
    )
    assert "Narrow" in browser.call("snapshot").text
