"""The DevTools protocol, as a front end of the engine: https://chromedevtools.github.io/devtools-protocol/"""
