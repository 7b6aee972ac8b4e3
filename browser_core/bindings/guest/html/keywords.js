// The enumerated attributes that several elements share.

import { enumerated } from "./reflection.js";

export const CROSS_ORIGIN = enumerated("anonymous use-credentials", null, "anonymous");
export const FETCH_PRIORITY = enumerated("high low auto", "auto");
export const LOADING = enumerated("lazy eager", "eager");
export const REFERRER_POLICY = enumerated(
  "no-referrer no-referrer-when-downgrade same-origin origin strict-origin " +
    "origin-when-cross-origin strict-origin-when-cross-origin unsafe-url",
);

export const HYPERLINK_TYPES = "noreferrer noopener opener";
export const METHODS = "get post dialog";
export const URL_ENCODED = "application/x-www-form-urlencoded";
export const ENCTYPES = `${URL_ENCODED} multipart/form-data text/plain`;
