import pytest


@pytest.mark.parametrize(("size", "most"), [(0, 2000), (2_000_000, 8)])
def test_a_script_cannot_pile_up_requests(browser, size, most):
    browser.show("<title>Alive</title>")
    assert browser.eval(f"""(() => {{
        const started = [], body = new Uint8Array({size});
        try {{
            for (;;) {{
                const xhr = new XMLHttpRequest();
                xhr.open("POST", "/never");
                xhr.send(body);
                started.push(xhr);
            }}
        }} catch (error) {{
            for (const xhr of started) xhr.abort();
            return [started.length, error.name];
        }} }})()""") == [most, "QuotaExceededError"]
