// Network and data: URLs, fetch, streams, files, storage, messaging, Intl and the browser's profile.

import "./broadcast-channel.js";
import "./cookies.js";
import "./crypto.js";
import "./encoding.js";
import "./fetch/event-source.js";
import "./fetch/fetch.js";
import "./fetch/xhr.js";
import "./file-reader.js";
import "./intl/index.js";
import "./message-channel.js";
import "./navigator.js";
import "./performance.js";
import "./screen.js";
import "./storage.js";
import "./streams/codecs.js";
import "./url.js";
