# `make packages` writes ready programs into build/: an archive for each of PLATFORMS, and a Debian
# package for this machine. It needs Debian's debhelper, emscripten, and Zig as the cross-compiler.

ZIG = zig
PLATFORMS = linux-x86_64 linux-arm64 macos-arm64

# glibc 2.17 is from 2012. Linked statically, it could not load iconv's converters.
TARGET_linux-x86_64 = x86_64-linux-gnu.2.17
TARGET_linux-arm64 = aarch64-linux-gnu.2.17
TARGET_macos-arm64 = aarch64-macos.11.0

# Zig's runtime lacks the part of libgcc that asks whether the processor has AVX2.
OPTIONS_linux-x86_64 = LDFLAGS="-s $$(x86_64-linux-gnu-gcc -print-libgcc-file-name)"
OPTIONS_linux-arm64 = LDFLAGS=-s
OPTIONS_macos-arm64 = LDFLAGS='-s -Lscripts/packaging/macos' SYSTEM=Darwin

ARCHIVES = $(PLATFORMS:%=archive-%)
STAGE = $(BUILD)/stage

.PHONY: packages have-zig deb $(ARCHIVES)

packages: $(ARCHIVES) deb

have-zig:
	@command -v $(ZIG) >/dev/null || \
	    { echo 'make packages needs Zig, such as from: conda install -c conda-forge zig' >&2; exit 1; }

$(ARCHIVES): PACKAGE = nineboard-$(VERSION)-$*
$(ARCHIVES): archive-%: have-zig $(MAN_FILES) web
	$(MAKE) all CC='$(ZIG) cc -target $(TARGET_$*)' BUILD=$(BUILD)/$* BIN=$(BUILD)/$* $(OPTIONS_$*)
	rm -rf $(STAGE)/$(PACKAGE)
	$(MAKE) install install-web PROGRAMS_FROM=$(BUILD)/$* DESTDIR= PREFIX=$(STAGE)/$(PACKAGE)
	tar -czf $(BUILD)/$(PACKAGE).tar.gz --owner=0 --group=0 --mode=go+rX,go-w -C $(STAGE) $(PACKAGE)

# dpkg-buildpackage compiles a copy of the source, with Debian's flags and not ours.
DEBIAN_SOURCE = $(STAGE)/debian/nineboard
deb: web
	rm -rf $(dir $(DEBIAN_SOURCE))
	mkdir -p $(DEBIAN_SOURCE)
	cp -R Makefile README.md agent.c servt.c docs lib scripts scripts/packaging/debian \
	    $(BUILD)/nineboard.html $(DEBIAN_SOURCE)
	sed -e 's/@VERSION@/$(VERSION)/' -e "s/@DATE@/$$(date -R)/" \
	    scripts/packaging/debian/changelog >$(DEBIAN_SOURCE)/debian/changelog
	cd $(DEBIAN_SOURCE) && env -u MAKEFLAGS -u BUILD -u BIN -u CFLAGS -u CPPFLAGS -u LDFLAGS \
	    DEB_CPPFLAGS_APPEND='$(CPPFLAGS)' DEB_BUILD_OPTIONS='noautodbgsym terse' \
	    dpkg-buildpackage --build=binary --no-sign
	mv $(dir $(DEBIAN_SOURCE))*.deb $(BUILD)
