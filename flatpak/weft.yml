id: app.weft.Weft
runtime: org.gnome.Platform
runtime-version: '51'
sdk: org.gnome.Sdk
command: weft

finish-args:
  # The window: Wayland, or X11 with shared memory where there is no Wayland.
  - --socket=wayland
  - --socket=fallback-x11
  - --share=ipc
  # GTK draws with the GPU.
  - --device=dri
  # A trace is often many files, which the file portal hands over only one at a time, and it lies in
  # places like /scratch as often as at home. Nothing is written here: exports use the portal.
  - --filesystem=host:ro
  # Compilers send graphs to a port on the host's loopback. Weft itself connects to nothing.
  - --share=network

cleanup:
  - '*.a'
  - '*.la'

modules:
  - name: otf2
    config-opts:
      - --enable-shared
      - --disable-static
      - --without-sionlib
      - 'PYTHON=:'
      - 'PYTHON_FOR_GENERATOR=:'
    cleanup: [/bin, /include, /lib/pkgconfig, /share/doc, /share/otf2]
    sources:
      - type: archive
        url: https://perftools.pages.jsc.fz-juelich.de/cicd/otf2/tags/otf2-3.2/otf2-3.2.tar.gz
        sha256: 82b3a88a550cb8c3cec8fd45eca82cdcbaf945209977482471b4b5e430d64a8d

  # It is one file, and its configure script is older than 64-bit Arm.
  - name: libcsv
    buildsystem: simple
    build-commands:
      - cc $CFLAGS $LDFLAGS -shared -fPIC -Wl,-soname,libcsv.so libcsv.c -o libcsv.so
      - install -D -t /app/lib libcsv.so
      - install -D -t /app/include -m 644 csv.h
    cleanup: [/include]
    sources:
      - type: archive
        url: https://downloads.sourceforge.net/project/libcsv/libcsv/libcsv-3.0.3/libcsv-3.0.3.tar.gz
        sha256: d9c0431cb803ceb9896ce74f683e6e5a0954e96ae1d9e4028d6e0f967bebd7e4

  # Its CMake files no longer run on today's CMake.
  - name: yajl
    buildsystem: simple
    build-commands:
      - install -D -t /app/include/yajl -m 644 src/api/*.h
      - rm src/yajl_version.c
      - cc $CFLAGS $LDFLAGS -I/app/include -std=gnu99 -shared -fPIC -Wl,-soname,libyajl.so src/*.c -o libyajl.so
      - install -D -t /app/lib libyajl.so
      - mkdir -p /app/lib/pkgconfig
      - "printf 'Name: yajl\\nDescription: JSON\\nVersion: 2.1.0\\nCflags: -I/app/include\\nLibs: -L/app/lib -lyajl\\n' >/app/lib/pkgconfig/yajl.pc"
    cleanup: [/include, /lib/pkgconfig]
    sources:
      - type: archive
        url: https://github.com/lloyd/yajl/archive/refs/tags/2.1.0.tar.gz
        sha256: 3fb73364a5a30efe615046d07e6db9d09fd2b41c763c5f7d3bfb121cd5c5ac5a

  - name: xxhash
    no-autogen: true
    make-args: [lib]
    make-install-args: [PREFIX=/app]
    cleanup: [/bin, /include, /lib/pkgconfig, /share/man]
    sources:
      - type: archive
        url: https://github.com/Cyan4973/xxHash/archive/refs/tags/v0.8.3.tar.gz
        sha256: aae608dfe8213dfd05d909a57718ef82f30722c392344583d3f39050c7f29a80

  - name: weft
    buildsystem: meson
    builddir: true
    config-opts: [--libdir=lib, -Dmpi=disabled, -Dtests=false]
    sources:
      - type: dir
        path: ..
        skip: [.git, _build, _build-ci, _flatpak]
