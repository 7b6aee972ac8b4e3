def test_a_port_reaches_a_frame_of_another_origin(browser, other_site):
    frame = other_site.page(
        "/frame",
        """<script>
            onmessage = ({ports: [port]}) => {
                port.onmessage = ({data}) => port.postMessage(new Blob([data, "!"]));
            };
        </script>""",
    )
    browser.show(f'<iframe src="{frame}"></iframe>')
    reply = browser.eval("""new Promise((resolve) => {
        const {port1, port2} = new MessageChannel();
        port1.onmessage = ({data}) => resolve(data.text());
        port1.postMessage(new TextEncoder().encode("hello"));
        frames[0].postMessage(null, "*", [port2]) })""")
    assert reply == "hello!"


def test_a_frame_hears_of_storage_and_broadcasts(browser, site):
    site.page(
        "/frame",
        """<script>
            onstorage = (e) => parent.hear([e.key, e.newValue, e.storageArea === localStorage]);
            new BroadcastChannel("news").onmessage = ({data}) => parent.hear(data);
        </script>""",
    )
    browser.show('<iframe src="/frame"></iframe>')
    heard = browser.eval("""new Promise((resolve) => {
        const heard = [];
        onstorage = window.hear = (what) => heard.push(what) > 1 && resolve(heard);
        localStorage.a = 1;
        localStorage.a = 1;
        new BroadcastChannel("news").postMessage("extra") })""")
    assert heard == [["a", "1", True], "extra"]


def test_an_opaque_origin_has_no_storage_and_no_cookies(browser):
    browser.set_content("<p>Given</p>")
    names = browser.eval("""[() => localStorage, () => document.cookie].map((read) => {
        try { read() } catch (error) { return error.name } })""")
    assert names == ["SecurityError", "SecurityError"]


def test_a_new_tab_shares_local_storage_and_copies_session_storage(browser, site):
    site.page(
        "/opened",
        """<script>
            localStorage.seen = sessionStorage.a;
            sessionStorage.a = "changed";
        </script>""",
    )
    browser.show("""<button onclick="sessionStorage.a = 'first'; window.open('/opened')">""")
    browser.click("button")
    assert browser.eval("[localStorage.seen, sessionStorage.a]") == ["first", "first"]
