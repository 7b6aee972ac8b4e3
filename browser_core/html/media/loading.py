"""https://html.spec.whatwg.org/multipage/media.html#loading-the-media-resource

As with images, nothing is fetched until a script listens, asks or plays, and a script that asks
for what a browser would have loaded by then waits for it.
"""

import math
from dataclasses import dataclass, field

from browser_core.dom.events import fire_event
from browser_core.dom.nodes import Element
from browser_core.dom.strings import ASCII_WHITESPACE
from browser_core.dom.traversal import child_elements
from browser_core.html.hearing import is_heard
from browser_core.html.images.loading import OVERDUE_AFTER_MS
from browser_core.html.media.formats import PLAYABLE_TYPE, Metadata
from browser_core.html.media.player import NETWORK_LOADING, NETWORK_NO_SOURCE, Player
from browser_core.html.media.probing import Probe
from browser_core.html.microsyntaxes import name_set
from browser_core.html.urls import resolve_url
from browser_core.net import mime

MEDIA_TAGS = name_set("audio video")


@dataclass(slots=True)
class _Loading:
    player: Player | None = None
    is_wanted: bool = False
    is_selecting: bool = False
    reloaded_at: float = -math.inf
    probe: Probe | None = None
    tried: list[Element] = field(default_factory=list)
    """The `source` elements."""


def player_of(media: Element) -> Player:
    loading = media.extra(_Loading)
    loading.player = loading.player or Player(media, is_muted="muted" in media.attributes)
    return loading.player


def video_size(media: Element) -> tuple[int, int] | None:
    loading = media.find_extra(_Loading)
    metadata = loading and loading.player and loading.player.metadata
    return (metadata.width, metadata.height) if metadata and metadata.width else None


def reload(media: Element) -> None:
    loading = media.extra(_Loading)
    loading.probe, loading.tried, loading.reloaded_at = None, [], media.document.host.now()
    if loading.player:
        loading.player.empty()
    fetch_if_heard(media)


def fetch_if_heard(media: Element) -> None:
    loading = media.find_extra(_Loading)
    if (loading and loading.is_wanted) or is_heard(media):
        preload(media)


def preload(media: Element) -> None:
    attributes = media.attributes
    if attributes.get("preload", "").lower() != "none" or "autoplay" in attributes:
        fetch(media)


def fetch(media: Element) -> None:
    loading, player, document = media.extra(_Loading), player_of(media), media.document
    loading.is_wanted = True
    is_busy = loading.is_selecting or loading.probe or player.metadata or player.has_failed
    if not is_busy and document.host.shows(document):
        loading.is_selecting = True
        document.host.delay_load_for(_select, media)


def need(media: Element) -> int:
    """Gives the id of the fetch that a script which reads the metadata should wait for, or 0."""
    loading, document = media.extra(_Loading), media.document
    is_old = document.host.now() > loading.reloaded_at + OVERDUE_AFTER_MS
    if not (is_old and document.ready_state == "complete") or is_heard(media):
        return 0
    preload(media)
    _select(media)
    return loading.probe.fetch_id if loading.probe else 0


def _select(media: Element) -> None:
    """https://html.spec.whatwg.org/multipage/media.html#concept-media-load-algorithm"""
    loading, player = media.extra(_Loading), player_of(media)
    if not loading.is_selecting:
        return
    loading.is_selecting = False
    untried = (each for each in child_elements(media) if each not in loading.tried)
    sources = (each for each in untried if each.tag == "source")
    holder = media if "src" in media.attributes else next(sources, None)
    if holder is None:
        player.network_state = NETWORK_NO_SOURCE if loading.tried else player.network_state
        return
    if not loading.tried:
        player.announce("loadstart")
    loading.tried.append(holder)
    player.network_state = NETWORK_LOADING
    if url := _playable_url(holder):
        player.source, loading.probe = url, Probe(media, url, _probed)
        loading.probe.fetch()
    else:
        _give_up(media)


def _playable_url(holder: Element) -> str | None:
    attributes, document = holder.attributes, holder.document
    if holder.tag == "source":
        essence, query = mime.essence(attributes.get("type")), attributes.get("media")
        if essence and not PLAYABLE_TYPE.fullmatch(essence):
            return None
        if query and not document.host.matches_media(query):
            return None
    source = attributes.get("src", "").strip(ASCII_WHITESPACE)
    return resolve_url(document, source) if source else None


def _probed(probe: Probe, metadata: Metadata | None) -> None:
    media, loading = probe.element, probe.element.extra(_Loading)
    if loading.probe is probe:
        loading.probe = None
        if metadata:
            player_of(media).receive(metadata)
        else:
            _give_up(media)


def _give_up(media: Element) -> None:
    """On the candidate that was tried last."""
    if (holder := media.extra(_Loading).tried[-1]) is media:
        player_of(media).fail()
    else:
        media.document.host.queue_task(fire_event, holder, "error")
        fetch(media)
