import { createElement as h, useEffect, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

function Berth({ berth, day }) {
  const isFree = (berth.number + day) % 3 === 0;
  return h(
    "li",
    null,
    h("a", { href: `#${berth.number}` }, berth.name),
    isFree ? h("button", { type: "button" }, `Book ${berth.number}`) : h("span", null, "Taken"),
  );
}

function Harbour() {
  const [berths, setBerths] = useState([]);
  const [filter, setFilter] = useState("");
  const [day, setDay] = useState(0);
  useEffect(() => {
    fetch("/berths.json")
      .then((response) => response.json())
      .then(setBerths);
    window.renderNextDay = () => flushSync(() => setDay((today) => today + 1));
  }, []);
  const shown = berths.filter((berth) => berth.name.includes(filter));
  return h(
    "main",
    null,
    h("h1", null, `Day ${day}`),
    h("input", {
      "aria-label": "Filter",
      value: filter,
      onChange: (e) => setFilter(e.target.value),
    }),
    h("button", { id: "next", type: "button", onClick: () => setDay(day + 1) }, "Next day"),
    h("ul", null, ...shown.map((berth) => h(Berth, { key: berth.number, berth, day }))),
  );
}

createRoot(document.getElementById("root")).render(h(Harbour));
