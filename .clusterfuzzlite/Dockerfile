FROM gcr.io/oss-fuzz-base/base-builder-rust
COPY . $SRC/pilefuzz
WORKDIR $SRC/pilefuzz
COPY .clusterfuzzlite/build.sh $SRC/
