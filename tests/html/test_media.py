"""Audio and video load their metadata, and play on the page's clock."""

import struct

from tests.support.pictures import silence

LOG = """heard = [];
    for (const type of "loadstart loadedmetadata canplay play playing pause seeked ended error"
        .split(" ")) a.addEventListener(type, () => heard.push(type));"""


def test_a_recording_that_nobody_asks_about_is_not_fetched(browser, site):
    browser.show(
        "<video src=/film.mp4 autoplay></video><audio src=/film.mp4 preload=none onplay=0>"
    )
    assert site.requests_to("/film.mp4") == []


def test_a_recording_plays_to_its_end(browser, site):
    site.file("/talk.wav", silence(60), "audio/wav")
    browser.show(f"<audio id=a src=/talk.wav></audio><script>{LOG}</script>")
    assert browser.eval("[a.duration, a.readyState, a.paused, a.seekable.end(0)]") == [
        60,
        4,
        True,
        60,
    ]
    browser.eval("a.currentTime = 59.5, a.playbackRate = 4, a.play()")
    browser.wait_for_function("heard.includes('ended')")
    assert browser.eval("[a.currentTime, a.ended, a.paused, heard.join(' ')]") == [
        *(60, True, True),
        "loadstart loadedmetadata canplay play playing seeked pause ended",
    ]


def test_a_missing_recording_fails(browser):
    browser.show(f"<audio id=a src=/absent.mp3></audio><script>{LOG}</script>")
    assert browser.eval("a.play().catch((error) => [error.name, a.error.code, heard])") == [
        *("NotSupportedError", 4),
        ["loadstart", "error"],
    ]


def _box(name, content):
    return struct.pack(">I4s", len(content) + 8, name) + content


def test_the_first_source_that_works_gives_the_length_and_size(browser, site):
    movie = _box(b"mvhd", struct.pack(">12xII80x", 1000, 12_500))
    movie += _box(b"trak", _box(b"tkhd", struct.pack(">76xH2xH2x", 640, 360)))
    film = _box(b"ftyp", b"isom") + _box(b"mdat", bytes(200_000)) + _box(b"moov", movie)
    site.file("/film.mp4", film, "video/mp4")
    browser.show("""<script>failed = 0</script><video id=v onloadedmetadata=0>
        <source src=/film.avi type=video/x-msvideo onerror=failed++>
        <source src=/absent.webm onerror=failed++><source src=/film.mp4></video>""")
    assert browser.eval("[failed, v.duration, v.videoWidth, v.offsetHeight]") == [2, 12.5, 640, 360]
    assert site.requests_to("/film.avi") == []


def test_cues_follow_a_recording(browser, site):
    site.file("/talk.wav", silence(1), "audio/wav")
    cues = "WEBVTT\r\n\r\nNOTE x\r\n\r\none\r\n00:00.100 --> 00:00.200 line:1\r\nLow\r\ntide\r\n"
    site.file("/talk.vtt", cues, "text/vtt")
    browser.show("""<audio id=a src=/talk.wav><track id=t default src=/talk.vtt>
        <track id=absent src=/absent.vtt></audio><script>
        heard = [];
        t.oncuechange = () => heard.push([...t.track.activeCues].map((cue) => cue.id + cue.text));
        absent.onerror = () => heard.push(absent.readyState);
        const cue = new VTTCue(0.5, 0.6, "");
        cue.onenter = () => (absent.track.mode = "hidden");
        a.addTextTrack("metadata").addCue(cue);
        </script>""")
    browser.eval("a.play()")
    browser.wait_for_function("a.ended && heard.length == 3")
    assert browser.eval("heard") == [["oneLow\ntide"], [], 3]
    assert browser.eval("[...a.textTracks].map((t) => t.mode)") == ["showing", "hidden", "hidden"]


def test_a_script_waits_for_metadata_that_a_browser_would_have_by_then(browser, site):
    site.file("/talk.wav", silence(60), "audio/wav")
    browser.show("""<audio id=a><source src=/absent.wav><source src=/talk.wav></audio>
        <button onclick="document.title = [a.duration, new Audio('/talk.wav').duration]">Go""")
    browser.click("button")
    assert browser.eval("document.title") == "60,NaN"


def test_a_listener_for_its_progress_has_a_recording_play(browser, site):
    site.file("/talk.wav", silence(60), "audio/wav")
    browser.show("<video src=/talk.wav autoplay muted ontimeupdate='document.title = 1'></video>")
    browser.wait_for_function("document.title == 1")
