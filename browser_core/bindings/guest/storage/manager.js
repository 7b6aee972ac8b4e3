// https://storage.spec.whatwg.org/#storagemanager

import { op } from "../kernel.js";
import { include } from "../webidl/index.js";
import { defineRecord } from "../webidl/members.js";

export const storageManager = defineRecord("StorageManager", {});

include(storageManager.prototype, {
  async estimate() {
    const [usage, quota] = op.estimateStorage();
    return { quota, usage };
  },
  // A session's data expires when it is not used.
  persist: async () => false,
  persisted: async () => false,
});
