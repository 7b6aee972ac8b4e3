// https://urlpattern.spec.whatwg.org/
//
// The host has one too, but it would run a page's regular expressions beyond any budget.

import { URLPattern } from "urlpattern-polyfill/urlpattern";
import { expose } from "../webidl/index.js";

expose({ URLPattern });
