"""What dedicated workers have, and what can be posted to them."""

JS = "text/javascript"


def answer(browser, site, worker, message="0"):
    site.file("/worker.js", f"onmessage = async ({{ data }}) => {{ {worker} }}", JS)
    browser.show("<p>")
    return browser.eval(f"""new Promise((done) => {{
        const worker = new Worker("/worker.js");
        worker.onmessage = (event) => done(event.data);
        worker.onerror = (event) => done([event.message, event.filename, event.lineno]);
        worker.postMessage({message});
    }})""")


def test_a_worker_imports_a_script_after_it_has_started(browser, site):
    site.file("/late.js", "const late = 7", JS)
    worker = """importScripts("/late.js");
        try { importScripts("/absent.js") } catch (error) { postMessage([late, error.name]) }"""
    assert answer(browser, site, worker) == [7, "NetworkError"]


def test_a_worker_is_posted_a_module(browser, site):
    module = "new WebAssembly.Module(new Uint8Array([0, 97, 115, 109, 1, 0, 0, 0]))"
    worker = "postMessage(`${await WebAssembly.instantiate(data)}`)"
    assert answer(browser, site, worker, module) == "[object WebAssembly.Instance]"


def test_a_worker_has_frames_and_reads_files_at_once(browser, site):
    worker = "requestAnimationFrame(() => postMessage(new FileReaderSync().readAsText(data)))"
    assert answer(browser, site, worker, "new Blob(['tide'])") == "tide"


def test_an_error_in_a_worker_has_its_place(browser, site):
    worker = "setTimeout(() => {\nthrow new Error('no') })"
    assert answer(browser, site, worker) == ["Uncaught Error: no", site.url("/worker.js"), 2]


def test_notifications_are_denied(browser, site):
    worker = "new Notification('a').onerror = () => postMessage(Notification.permission)"
    assert answer(browser, site, worker) == "denied"
    assert browser.eval("Notification.requestPermission()") == "denied"
