"""The 2D canvas, as a page reads it back."""

import pytest

from tests.support.pictures import png

PAGE = """<canvas id=c width=40 height=20></canvas><script>
    const x = c.getContext("2d");
    const at = (left, top, context = x) => [...context.getImageData(left, top, 1, 1).data];
    const failure = (action) => { try { action() } catch (error) { return error.name } };
    const loaded = async (src, crossOrigin) => {
        const image = Object.assign(new Image(), { crossOrigin, src });
        await image.decode();
        return image;
    };
</script>"""
CLEAR, RED, GREEN, BLUE = [0, 0, 0, 0], [255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255]


@pytest.fixture
def run(browser):
    browser.show(PAGE)
    return lambda body: browser.eval(f"(async () => {{ {body} }})()")


def test_the_state_is_parsed_saved_and_reset(run):
    assert run("""
        Object.assign(x, { fillStyle: "hsl(120 100% 50%)", strokeStyle: "rgb(1 2 3 / 50%)" });
        x.font = "italic bold 2em Open Sans, serif";
        x.save();
        Object.assign(x, { fillStyle: "no colour", lineWidth: -1, lineCap: "round", font: "big" });
        x.translate(3, 4);
        x.setLineDash([1]);
        const changed = [x.fillStyle, x.lineWidth, x.lineCap, x.getTransform().f, x.getLineDash()];
        x.restore();
        const restored = [x.strokeStyle, x.font, x.lineCap];
        c.setAttribute("width", 40);
        return [changed, restored, x.fillStyle, c.getContext("2d") === x];
    """) == [
        ["#00ff00", 1, "round", 4, [1, 1]],
        ["rgba(1, 2, 3, 0.5)", 'italic bold 32px "Open Sans", serif', "butt"],
        "#000000",
        True,
    ]


def test_paths_are_filled_clipped_and_hit(run):
    assert run("""
        const ring = new Path2D("M0 0h20v20h-20z");
        ring.moveTo(15, 10);
        ring.arc(10, 10, 5, 0, 2 * Math.PI);
        x.fillStyle = "red";
        x.fill(ring, "evenodd");
        x.translate(20, 0);
        x.roundRect(0, 0, 20, 20, 10);
        x.clip();
        x.fillStyle = "blue";
        x.fillRect(-20, 0, 40, 20);
        x.lineWidth = 4;
        return [
            [at(1, 1), at(10, 10), at(20, 0), at(30, 10)],
            [x.isPointInPath(30, 10), x.isPointInPath(21, 1)],
            [x.isPointInPath(ring, 30, 10), x.isPointInPath(ring, 30, 10, "evenodd")],
            [x.isPointInStroke(41, 10), x.isPointInStroke(43, 10)],
        ];
    """) == [[RED, CLEAR, CLEAR, BLUE], *[[True, False]] * 3]


def test_gradients_patterns_shadows_and_operators(run):
    assert run("""
        const seen = [];
        x.fillStyle = x.createLinearGradient(0, 0, 40, 0);
        for (const stop of [[0.5, "red"], [0.5, "blue"]]) x.fillStyle.addColorStop(...stop);
        x.fillRect(0, 0, 40, 20);
        seen.push(at(5, 5), at(35, 5));
        x.fillStyle = x.createPattern(c, "repeat");
        x.fillStyle.setTransform({ e: 20 });
        x.fillRect(0, 0, 40, 20);
        seen.push(at(5, 5));
        x.globalCompositeOperation = "destination-in";
        x.fillRect(0, 0, 10, 10);
        seen.push(at(5, 5), at(35, 5));
        x.reset();
        Object.assign(x, { shadowColor: "lime", shadowOffsetX: 50 });
        x.fillRect(-50, 0, 10, 10);
        return [...seen, at(5, 5)];
    """) == [RED, BLUE, BLUE, BLUE, CLEAR, GREEN]


def test_text_is_measured_as_layout_does_and_drawn_from_its_anchor(run):
    assert run("""
        Object.assign(x, { font: "20px Arial", textAlign: "right", textBaseline: "top" });
        x.fillText("H", 40, 0);
        const inked = (left) => x.getImageData(left, 0, 20, 20).data.some(Boolean);
        const { width, actualBoundingBoxLeft } = x.measureText("Hello");
        return [Math.round(width), width === actualBoundingBoxLeft, inked(0), inked(20)];
    """) == [46, True, False, True]


def test_pixels_and_files_go_out_and_come_back(run):
    assert run("""
        const pair = Uint8ClampedArray.of(255, 0, 0, 255, 0, 0, 255, 255);
        x.putImageData(new ImageData(pair, 2), 3, 4);
        const blob = await new Promise((resolve) => c.toBlob(resolve));
        const copy = new OffscreenCanvas(40, 20).getContext("2d");
        copy.drawImage(await createImageBitmap(blob, 4, 4, 1, 1), 0, 0);
        copy.drawImage(await loaded(c.toDataURL()), 10, 0);
        const jpeg = await loaded(c.toDataURL("image/jpeg", 0.5));
        const clone = structuredClone(x.getImageData(3, 4, 1, 1));
        const pixels = [at(0, 0, copy), at(13, 4, copy), [...clone.data]];
        return [...pixels, jpeg.src.slice(0, 15), jpeg.width];
    """) == [BLUE, RED, RED, "data:image/jpeg", 40]


def test_another_origins_image_taints_unless_it_is_shared(run, other_site):
    other_site.file("/own.png", png(4, 4), "image/png")
    other_site.file(
        "/shared.png", png(4, 4), "image/png", headers=[("Access-Control-Allow-Origin", "*")]
    )
    own, shared = other_site.url("/own.png"), other_site.url("/shared.png")
    assert run(f"""
        x.drawImage(await loaded("{shared}", ""), 0, 0);
        const seen = at(1, 1);
        const refused = await loaded("{own}", "").catch((error) => error.name);
        x.drawImage(await loaded("{own}"), 0, 0);
        const copy = new OffscreenCanvas(4, 4).getContext("2d");
        copy.drawImage(c, 0, 0);
        const bitmap = await createImageBitmap(c);
        const reads = [() => at(1, 1), () => c.toDataURL(), () => at(1, 1, copy)];
        return [seen, refused, reads.map(failure), failure(() => structuredClone(bitmap))];
    """) == [GREEN, "EncodingError", ["SecurityError"] * 3, "DataCloneError"]


def test_a_worker_draws_and_transfers_a_bitmap(run, site):
    site.file(
        "/painter.js",
        """const canvas = new OffscreenCanvas(4, 4), x = canvas.getContext("2d");
        x.fillStyle = "blue";
        x.fill(new Path2D("M0 0H4V4H0"));
        const bitmap = canvas.transferToImageBitmap();
        postMessage(bitmap, [bitmap]);""",
        "text/javascript",
    )
    assert run("""
        const worker = new Worker("/painter.js");
        x.drawImage((await new Promise((resolve) => (worker.onmessage = resolve))).data, 0, 0);
        return [at(3, 3), at(4, 4)];
    """) == [BLUE, CLEAR]


def test_drawing_for_ever_keeps_the_picture_in_bounded_memory(run):
    assert run("""
        x.fillStyle = "red";
        x.fillRect(0, 0, 1, 1);
        x.fillStyle = "blue";
        for (let turn = 0; turn < 9000; turn++) x.fillRect(10, 0, 5, 5);
        for (let turn = 0; turn < 40; turn++) x.drawImage(c, 0, 0);
        const large = new OffscreenCanvas(512, 512).getContext("2d");
        const data = new ImageData(512, 512);
        for (let turn = 0; turn < 40; turn++) large.putImageData(data, 0, 0);
        return [at(0, 0), at(11, 1), failure(() => x.getImageData(0, 0, 30000, 30000))];
    """) == [RED, BLUE, "RangeError"]


def test_a_drawing_outlives_the_call(run):
    run(
        """x.putImageData(new ImageData(Uint8ClampedArray.of(0, 0, 255, 255), 1), 0, 0);
        x.rect(5, 5, 5, 5)"""
    )
    assert run("x.fillStyle = 'red'; x.fill(); return [at(0, 0), at(6, 6)]") == [BLUE, RED]


def test_svg_is_drawn_and_a_screenshot_shows_the_canvas(browser, run, site):
    square = """<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9">
        <path d="M0 0h9v9H0" fill="red"/></svg>"""
    site.file("/square.svg", square, "image/svg+xml")
    assert run("x.drawImage(await loaded('/square.svg'), 0, 0, 40, 20); return at(30, 10)") == RED
    shot = browser.screenshot(selector="#c").raw["content"][-1]["data"]
    read = f"x.reset(); x.drawImage(await loaded('data:image/png;base64,{shot}'), 0, 0)"
    assert run(f"{read}; return at(30, 10)") == RED
