// Network and data: URLs, fetch, streams, files, storage, messaging, Intl and the browser's profile.

import "./cookies.js";
import "./crypto.js";
import "./encoding.js";
import "./intl/index.js";
import "./storage.js";
