import time

from tests.support.site import Response, Site
from tests.support.sockets import serve_socket

RECORD = """<!doctype html><script>
    const record = (url, protocols, onopen) => new Promise((resolve) => {
      const socket = self.socket = new WebSocket(url, protocols), seen = self.seen = [];
      socket.binaryType = 'arraybuffer';
      socket.onopen = () => { seen.push(`open ${socket.protocol}`); onopen?.(socket); };
      socket.onmessage = ({data}) => seen.push(data.byteLength ? [...new Uint8Array(data)] : data);
      socket.onerror = () => seen.push('error');
      socket.onclose = ({code, reason, wasClean}) => {
        seen.push([code, reason, wasClean]);
        resolve(seen);
      };
    });</script>"""
FAILED = ["error", [1006, "", False]]


def test_a_conversation_with_cookies_a_subprotocol_and_binary_frames(browser, site, other_site):
    cookie = {"Set-Cookie": "b=2"}
    url, frames = serve_socket(other_site, "/chat", subprotocols=["two"], headers=cookie)
    browser.show(RECORD + "<script>document.cookie = 'a=1'</script>")
    seen = browser.eval(f"""record('{url}?room=1', ['one', 'two'], (socket) => {{
        for (const each of ['é😀', '', Uint8Array.of(0, 255), new Blob(['a'])]) socket.send(each);
        socket.addEventListener('message', () => seen.length == 5 && socket.close(4000, 'bye'));
    }})""")
    assert seen == ["open two", "é😀", "", [0, 255], [97], [4000, "bye", True]]
    (request,) = other_site.requests
    assert (request.headers["Origin"], request.headers["Cookie"]) == (site.origin, "a=1")
    assert (browser.eval("document.cookie"), len(frames)) == ("a=1; b=2", 5)
    assert f"r2 websocket GET {url}?room=1 101" in browser.network().text
    assert "sent: é😀\n" in browser.network(requestId="r2").text


def test_an_action_waits_for_the_answer_and_the_server_may_close(browser, site):
    def answer(protocol, frame):
        time.sleep(0.3)
        protocol.send_text(b"Booked")
        protocol.send_close(1001, "done")

    url, _ = serve_socket(site, "/", answer, greeting="Welcome")
    page = f"""{RECORD}<p></p><button onclick="socket.send('book')">Book</button><script>
        record('{url}');
        socket.addEventListener('message', ({{data}}) => document.querySelector('p').append(data));
        </script>"""
    assert "Welcome" in browser.show(page).text
    assert "Booked" in browser.click("button").text
    assert browser.eval("seen.at(-1)") == [1001, "done", True]


def test_sockets_obey_the_policies_and_fail_without_saying_why(browser, site, other_site):
    url, _ = serve_socket(site, "/own")
    foreign, _ = serve_socket(other_site, "/")
    site.route("/moved", lambda _: Response(status=302, headers={"Location": "/own"}))
    browser.show(RECORD)
    with Site() as forbidden:
        private, _ = serve_socket(forbidden, "/")
        for arguments in (f"'{private}'", "'/missing'", "'/moved'", f"'{url}', 'unknown'"):
            assert browser.eval(f"record({arguments})") == FAILED, arguments
        assert forbidden.requests == []
    assert "ALLOWED_LOCAL_ORIGINS" in browser.console().text
    browser.open(site.page("/", RECORD, headers={"Content-Security-Policy": "connect-src 'self'"}))
    assert browser.eval(f"record('{foreign}')") == FAILED
    assert browser.eval(f"record('{url}', [], (socket) => socket.close())")[-1] == [1005, "", True]
    assert other_site.requests == []


def test_a_socket_ends_with_its_document_and_works_in_a_worker(browser, site):
    url, frames = serve_socket(site, "/", greeting="hello")
    code = f"new WebSocket('{url}').onmessage = ({{data}}) => postMessage(data)"
    site.file("/worker.js", code, "text/javascript")
    browser.show("<p>")
    heard = "new Promise((resolve) => new Worker('/worker.js').onmessage = (e) => resolve(e.data))"
    assert browser.eval(heard) == "hello"
    browser.show("<p>")
    browser.wait_ms(100)
    assert [bytes(frame.data) for frame in frames] == [(1001).to_bytes(2)]


def test_a_socket_keeps_its_page_awake_and_running(start_server, site):
    def answer_late(protocol, frame):
        if frame.data == b"first":
            time.sleep(2.5)
            protocol.send_text(b"news")

    url, frames = serve_socket(site, "/", answer_late)
    browser = start_server(KEEP_AWAKE_SECONDS="1").browser()
    browser.show(f"""<script>const socket = new WebSocket('{url}');
        socket.onopen = () => socket.send('first');
        socket.onmessage = ({{data}}) => socket.send(`heard ${{data}}`)</script>""")
    deadline = time.monotonic() + 20
    while len(frames) < 2 and time.monotonic() < deadline:
        time.sleep(0.05)
    assert [bytes(frame.data) for frame in frames] == [b"first", b"heard news"]
