// Networking and data: fetch, URLs, streams, files, storage and the like.
