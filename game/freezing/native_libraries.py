"""The native libraries whose packages carry no licence for them. The texts are their authors', in `licence_texts/`."""

from typing import NamedTuple


class Library(NamedTuple):
    name: str
    files: str
    """Patterns for the files that hold it, in lower case and with no `lib` in front."""
    texts: str
    source: str


_SDL = "https://github.com/libsdl-org"
_XIPH = "https://xiph.org/downloads/"

LIBRARIES = (
    # In pygame's wheels
    Library("SDL", "sdl2[-.]*", "sdl", f"{_SDL}/SDL"),
    Library("SDL_image", "sdl2_image*", "sdl_image", f"{_SDL}/SDL_image"),
    Library("SDL_mixer", "sdl2_mixer*", "sdl_mixer lgpl-2.1", f"{_SDL}/SDL_mixer"),
    Library("SDL_ttf", "sdl2_ttf*", "sdl_ttf", f"{_SDL}/SDL_ttf"),
    Library("SDL_gfx", "gfxdraw.* transform.*", "sdl_gfx", "https://www.ferzkopp.net/"),
    Library("FreeType", "freetype* sdl2_ttf*", "freetype", "https://freetype.org/"),
    Library("HarfBuzz", "harfbuzz* sdl2_ttf*", "harfbuzz", "https://github.com/harfbuzz/harfbuzz"),
    Library("Brotli", "brotli*", "brotli", "https://github.com/google/brotli"),
    Library("libjpeg", "jpeg*", "libjpeg", "https://libjpeg-turbo.org/"),
    Library("libpng", "png*", "libpng", "http://www.libpng.org/"),
    Library("libtiff", "tiff*", "libtiff", "https://libtiff.gitlab.io/libtiff/"),
    Library("libwebp", "webp* sharpyuv*", "libwebp", "https://chromium.googlesource.com/webm/libwebp"),
    Library("FLAC", "flac*", "flac", _XIPH),
    Library("Ogg and Vorbis", "ogg* vorbis*", "ogg-vorbis", _XIPH),
    Library("Opus", "opus[-.]*", "opus", _XIPH),
    Library("opusfile", "opusfile*", "opusfile", _XIPH),
    Library("FluidSynth", "fluidsynth*", "lgpl-2.1", "https://github.com/FluidSynth/fluidsynth"),
    Library("libsndfile", "sndfile*", "libsndfile lgpl-2.1 apache-2.0", "https://github.com/libsndfile/libsndfile"),
    Library("mpg123", "mpg123*", "mpg123", "https://www.mpg123.de/"),
    Library("WavPack", "wavpack*", "wavpack", "https://www.wavpack.com/"),
    Library("libxmp", "xmp*", "libxmp lgpl-2.1", "https://github.com/libxmp/libxmp"),
    # Beside Python, or linked into its modules
    Library("zlib", "z[-.]* zlib* png*", "zlib", "https://zlib.net/"),
    Library("bzip2", "bz2* _bz2.*", "bzip2", "https://sourceware.org/bzip2/"),
    Library("liblzma", "lzma* _lzma.*", "xz", "https://tukaani.org/xz/"),
    Library("Zstandard", "zstd* _zstd.*", "zstd", "https://github.com/facebook/zstd"),
    Library("libffi", "ffi* _ctypes.*", "libffi", "https://sourceware.org/libffi/"),
    Library("Expat", "expat* pyexpat.*", "expat", "https://libexpat.github.io/"),
    Library("mpdecimal", "mpdec* _decimal.*", "mpdecimal", "https://www.bytereef.org/mpdecimal/"),
    Library("SQLite (public domain)", "sqlite3* _sqlite3.*", "", "https://sqlite.org/"),
    Library("Visual C++ runtime", "vcruntime* msvcp*", "visual-c-runtime", "https://visualstudio.microsoft.com/"),
)
