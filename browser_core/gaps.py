"""What pages ask for and we lack. Each of these names is absent, so that feature detection works.

A page that looks for one causes a `FeaturesMissing` event. The manual's list is made from this.
"""

GAPS = {
    "WebGL": "WebGLRenderingContext WebGL2RenderingContext canvas.webgl canvas.webgl2",
    "WebGPU": "navigator.gpu canvas.webgpu",
    "service workers": "navigator.serviceWorker",
    "shared workers": "SharedWorker",
    "Web Audio": "AudioContext OfflineAudioContext",
    "streamed media": "MediaSource navigator.requestMediaKeySystemAccess",
    "WebCodecs": "AudioDecoder ImageDecoder VideoDecoder VideoEncoder",
    "cameras and microphones": "MediaRecorder navigator.mediaDevices",
    "speech": "SpeechRecognition speechSynthesis webkitSpeechRecognition",
    "WebRTC": "RTCPeerConnection",
    "WebTransport": "WebTransport",
    "passkeys": "PublicKeyCredential navigator.credentials",
    "payment requests": "PaymentRequest",
    "file pickers": "showDirectoryPicker showOpenFilePicker showSaveFilePicker",
    "devices": "navigator.bluetooth navigator.hid navigator.serial navigator.usb",
    "the Cookie Store API": "cookieStore",
    "XSLT": "XSLTProcessor",
}
"""Globals, members of `navigator`, and kinds of canvas context."""

FEATURE_OF = {name: feature for feature, names in GAPS.items() for name in names.split()}
