"""https://html.spec.whatwg.org/multipage/media.html#htmlmediaelement"""

from typing import Any, Literal

from browser_core.bindings.host import PageHost
from browser_core.bindings.ops import op
from browser_core.dom.exceptions import DOMException
from browser_core.dom.nodes import Element
from browser_core.html.media import loading
from browser_core.html.media.formats import PLAYABLE_TYPE
from browser_core.html.media.player import Player
from browser_core.net import mime

_HAVE_ENOUGH_DATA = 4
_FASTEST_RATE = 16


def _player(media: Element) -> Player:
    if media.tag not in loading.MEDIA_TAGS:
        raise DOMException("TypeError", "Illegal invocation")
    return loading.player_of(media)


@op
def media_state(window: PageHost, media: Element) -> dict[str, Any]:
    player = _player(media)
    loading.preload(media)
    width, height = loading.video_size(media) or (0, 0)
    return {
        "currentSrc": player.source,
        "currentTime": player.position,
        "defaultPlaybackRate": player.default_rate,
        "ended": player.has_ended,
        "hasFailed": player.has_failed,
        "muted": player.is_muted,
        "networkState": player.network_state,
        "paused": player.is_paused,
        "playbackRate": player.rate,
        "playedUntil": player.played_until,
        "readyState": _HAVE_ENOUGH_DATA if player.metadata else 0,
        "seeking": player.is_seeking,
        "videoHeight": height,
        "videoWidth": width,
        "volume": player.volume,
    }


@op
def media_duration(window: PageHost, media: Element) -> float:
    """Apart, since JSON has neither NaN nor infinity."""
    player = _player(media)
    loading.preload(media)
    return player.duration


@op
def command_media(
    window: PageHost, media: Element, command: Literal["load", "play", "pause"]
) -> None:
    player = _player(media)
    if command == "pause":
        player.pause()
        return
    if command == "load":
        loading.reload(media)
    else:
        player.play()
    loading.fetch(media)


@op
def seek_media(window: PageHost, media: Element, position: float) -> None:
    _player(media).seek(position)


@op
def set_media_rate(window: PageHost, media: Element, rate: float, is_default: bool) -> None:
    player = _player(media)
    if not 0 <= rate <= _FASTEST_RATE:
        raise DOMException("NotSupportedError", f"The rate is not from 0 to {_FASTEST_RATE}.")
    if not is_default:
        player.set_rate(rate)
    elif rate != player.default_rate:
        player.default_rate = rate
        player.announce("ratechange")


@op
def set_media_volume(window: PageHost, media: Element, volume: float, is_muted: bool) -> None:
    player = _player(media)
    if not 0 <= volume <= 1:
        raise DOMException("IndexSizeError", "The volume is not from 0 to 1.")
    if (volume, is_muted) != (player.volume, player.is_muted):
        player.volume, player.is_muted = volume, is_muted
        player.announce("volumechange")


@op
def can_play_type(window: PageHost, text: str) -> str:
    if not PLAYABLE_TYPE.fullmatch(essence := mime.essence(text) or ""):
        return ""
    is_certain = "codecs=" in text.lower() or essence.endswith(("mpeg", "mp3", "flac"))
    return "probably" if is_certain else "maybe"
