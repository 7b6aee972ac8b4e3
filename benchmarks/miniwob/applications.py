"""Tasks in small applications."""

import json
import re

from benchmarks.miniwob.fields import pick_date
from benchmarks.miniwob.hand import Hand, Line, groups, named, solves

_USUAL_AIRPORT = re.compile("All|, OR|Love|^(DFW|NYC|WAS)")
"""Several cities have more than one, and the task does not say which it wants."""


@solves("""email-inbox email-inbox-delete email-inbox-forward email-inbox-important
    email-inbox-noscroll email-inbox-reply email-inbox-star-reply email-inbox-forward-nl
    email-inbox-forward-nl-turk email-inbox-nl-turk""")
def inbox(hand: Hand) -> None:
    reply = re.search('"(.*)"', hand.instruction)
    asked = hand.instruction.replace(reply[0], "") if reply else hand.instruction
    threads = {each.name.split()[0]: each for each in hand.all(r'^generic "\w.*" \[ref')}
    names = re.findall(r"(?<!^)(?<!\. )\b(?!I\b)[A-Z][\w-]+", asked)
    names = [name for name in threads if asked.startswith(name)] + names
    recipients = [
        name
        for name in names
        if re.search(rf"\b(to|[Ss]end|[Gg]ive|[Ff]orward) {name}\b(?!')", asked)
    ]
    senders = [name for name in names if name in threads]
    senders.sort(key=lambda name: not re.search(rf"(by|from) {name}\b|{name}'s", asked))
    sender = ([name for name in senders if name not in recipients] or senders)[0]
    if re.search(r"(?i)\b(delet|trash|remov|eras|rid of)", asked):
        hand.click(hand.after(threads[sender], "trash"))
    elif re.search(r"(?i)\b(star|important)", asked):
        hand.click(hand.after(threads[sender], "star"))
    else:
        hand.click(threads[sender])
        hand.click(named("Reply" if reply else "Forward"))
        text = reply[1] if reply else [name for name in names if name != sender][-1]
        hand.fill("^textbox", text)
        hand.click("span#send")


@solves("social-media social-media-all social-media-some")
def posts(hand: Hand) -> None:
    (user,), (action,) = hand.asked(r"(@\w+)"), hand.asked('"(.*)"')
    amount = re.search(r"on (\d+) post", hand.instruction)
    authors = [each for each in hand.all("^text")[1:] if re.search(rf"{user}\b", each.name)]
    if "Submit" in hand.instruction:
        chosen = authors[: int(amount[1]) if amount else None]
        hand.click(*[hand.after(each, rf"\.{action.lower()}") for each in chosen], named("Submit"))
    elif action in ("Reply", "Retweet", "Like"):
        hand.click(hand.after(authors[0], rf"\.{action.lower()}"))
    else:
        hand.click(hand.after(authors[0], r"\.more"))
        hand.click(rf'"{action}.*" \[ref')


@solves("search-engine")
def search(hand: Hand) -> None:
    words, place = hand.asked(r'enter "(.*?)".* (\d+)\w\w')
    page, index = divmod(int(place) - 1, 3)
    hand.fill("^textbox", words)
    hand.submit()
    if page:
        hand.click(named(str(page + 1), "link"))
    hand.click(hand.all("^link")[index])


@solves("phone-book")
def contact(hand: Hand) -> None:
    name, detail = hand.asked(r"Find (\S+) .* their (\w+)")
    while not hand.all(named(name, "heading")):
        hand.click(named(">"))
    hand.click(hand.after(hand.one(f'^text "{detail.capitalize()}'), r"\[ref"))


@solves("order-food")
def order(hand: Hand) -> None:
    if "each item" in hand.instruction:
        dishes = [
            each
            for each in hand.all("^text")[1:]
            if each.name in hand.instruction and len(each.name) > 3
        ]
    else:
        count, kind = hand.asked(r"Order (\d+) items that are (.*)")
        dishes = [hand.one(named(kind, "img"))] * int(count)
    hand.click(*[hand.after(dish, named("+")) for dish in dishes], '^button "Order')


@solves("stock-market")
def stock(hand: Hand) -> None:
    limit, button = float(hand.asked(r"\$([\d.]+)\.")[0]), hand.one(named("Buy"))
    prices: list[str] = []
    # The price moves ten times a second, also between a look and a click.
    for look in range(300):
        if prices and float(prices[-1]) <= limit - (1.5 if look < 55 else 0):
            break
        prices = re.findall(r'- text "\$([\d.]+)"', hand.do("wait_ms", ms=100))
    hand.click(button)


def _book_the_best(hand: Hand) -> None:
    def measure(button: Line, duration: Line) -> int:
        if re.search("cheap|expensive", hand.instruction):
            return int(groups(r"\$(\d+)", button.name)[0])
        hours, minutes = groups(r"(\d+)h (\d+)m", duration.name)
        return 60 * int(hours) + int(minutes)

    offers = zip(hand.all('^button "Book'), hand.all(r"^text.*\d+h \d+m"), strict=True)
    best = min if re.search("cheapest|shortest", hand.instruction) else max
    hand.click(best(offers, key=lambda offer: measure(*offer))[0])


solves("buy-ticket")(_book_the_best)


@solves("book-flight book-flight-nodelay")
def flight(hand: Hand) -> None:
    places = hand.asked("from: (.*) to: (.*) on")
    *ends, day = hand.all("^textbox")
    for field, place in zip(ends, places, strict=True):
        hand.fill(field, place)
        offer = rf'^(listitem|text) "({re.escape(place)}|.*\({place}\))'
        hand.click_at(hand.wait_for(offer).centre)
    pick_date(hand, day)
    hand.submit()
    _book_the_best(hand)


@solves("daily-calendar")
def appointment(hand: Hand) -> None:
    amount, unit, name = hand.asked(r'a ([\d.]+) (\w+) event named "(.*)"')
    length = round(float(amount) * 2 if unit.startswith("hour") else float(amount) / 30)
    window = hand.asked(r"between (\w+) and (\w+)")
    start, end = (2 * (int(time[:-2]) % 12 + 12 * time.endswith("PM")) for time in window)
    slots, taken = hand.all("div#hh-"), [each.box for each in hand.all("event")[1:]]
    free = [all(not 0 < slot.centre.imag - box[1] < box[3] for box in taken) for slot in slots]
    first = min(at for at in range(start, end - length + 1) if all(free[at : at + length]))
    hand.do("drag", selector=slots[first].ref, dy=20 * length - 15)
    hand.fill("^textbox", name)
    hand.click(named("Create"))


@solves("flight.Alaska flight.Alaska-auto flight.AA")
def airline(hand: Hand) -> None:
    hand.wait()
    hand.wait_for("^form")
    trip = json.loads(hand.one('^text "{').name)
    if "Returning Day" not in trip:
        hand.click(r'"One.way" \[ref')
    for label, key in (("From", "Departure City"), ("To", "Destination City")):
        city = trip[key].removesuffix(" DC")
        hand.do("type", selector=hand.one(f'^textbox "{label}').ref, text=city, clear=True)
        hand.wait()
        hand.wait_for(airport := rf'^(?!textbox)\S+ "(\w+\W+)?{city}(?! City)[^"]*, \w\w')
        offers = hand.all(airport)
        hand.click_at(max(offers, key=lambda each: bool(_USUAL_AIRPORT.search(each.name))).centre)
    for label, day in (("Depart", trip["Departure Day"]), ("Return", trip.get("Returning Day"))):
        if day:
            hand.click(f'^textbox "{label}')
            hand.click(hand.after(hand.wait_for('^text "March.2017'), named(str(day))))
            hand.wait()
            hand.click(*hand.all(named("Done")))
    hand.click(*[named("+")] * (trip.get("Passengers", 1) - 1))
    if trip.get("Seat type") == "First":
        hand.click("More search options")
        hand.click(hand.wait_for('^radio "First'))
    hand.click('^button "(Find Flights|Search)"')
