// The Web API surface. Each realm evaluates this once, before any script of the page.

import "./dom/index.js";
import "./messaging/broadcast-channel.js";
import "./storage/cookies.js";
import "./crypto/crypto.js";
import "./encoding/encoding.js";
import "./fetch/event-source.js";
import "./fetch/fetch.js";
import "./fetch/xhr.js";
import "./file-api/file-reader.js";
import "./indexeddb/factory.js";
import "./intl/index.js";
import "./messaging/message-channel.js";
import "./device/navigator.js";
import "./performance/performance.js";
import "./device/screen.js";
import "./storage/caches.js";
import "./storage/storage.js";
import "./streams/codecs.js";
import "./streams/transfer.js";
import "./url/url.js";
import "./url/url-pattern.js";
import "./websockets/websocket.js";
import "./html/index.js";
import "./css/index.js";
import "./layout/index.js";
import "./window/index.js";
