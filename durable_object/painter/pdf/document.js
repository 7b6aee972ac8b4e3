// A PDF with one page for each scene.

import { joined, received } from "../bytes.js";
import { run } from "../jobs.js";
import { Content, POINTS_PER_PIXEL } from "./content.js";
import { numbers, PdfFile, Resources, textString } from "./file.js";
import { Fonts } from "./fonts.js";
import { Images } from "./images.js";

/**
 * @param {number} work
 * @param {number} memoryBytes
 * @param {import("../scene.d.ts").Sent[]} scenes
 * @param {string} title
 */
export const writePdf = (work, memoryBytes, scenes, title) =>
  run(work, memoryBytes, (studio) => {
    const file = new PdfFile();
    const resources = new Resources(file);
    const fonts = new Fonts(resources);
    const shared = { skia: studio.skia, resources, fonts, images: new Images(file, studio) };
    const tree = file.reserve();
    const pages = scenes.map((sent) => {
      const scene = received(sent);
      const content = new Content(shared, scene);
      const entries = [
        `/Type/Page/Parent ${tree}/Resources ${resources.reference}`,
        `/MediaBox[${numbers(...scene.area.map((edge) => edge * POINTS_PER_PIXEL))}]`,
        `/Contents ${file.addDeflated("", content.write())}`,
        `/Annots[${content.links.join("")}]`,
      ];
      return file.add(entries.join(""));
    });
    fonts.write();
    resources.write();
    file.add(`/Type/Pages/Count ${pages.length}/Kids[${pages.join(" ")}]`, tree);
    const catalog = file.add(`/Type/Catalog/Pages ${tree}`);
    const about = file.add(`/Title${textString(title)}/Producer(Kitesurf)`);
    return [joined(file.finish(`/Root ${catalog}/Info ${about}`))];
  });
