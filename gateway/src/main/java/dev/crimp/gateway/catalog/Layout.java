package dev.crimp.gateway.catalog;

import com.google.common.collect.Lists;
import dev.crimp.gateway.checksum.Checksum;
import dev.crimp.gateway.error.S3Error;
import dev.crimp.reduction.recipe.ByteRange;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireWriter;
import dev.crimp.storage.meta.MetaReader;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a multipart object's parts lie. It is kept in pages, so that finding one part reads little. */
public final class Layout {
    private static final int PAGE = 500;

    /** A part of an object. */
    public record Extent(ByteRange range, @Nullable Checksum checksum) {}

    private Layout() {}

    static List<byte[]> pagesOf(List<Content> parts) {
        var pages = new ArrayList<byte[]>();
        long offset = 0;
        for (List<Content> page : Lists.partition(parts, PAGE)) {
            var out = new WireWriter().varint(offset);
            for (Content part : page) {
                Rows.writeChecksum(out.varint(part.size()), part.checksum());
                offset += part.size();
            }
            pages.add(out.toBytes());
        }
        return pages;
    }

    static int pageCount(StoredObject object) {
        return Math.ceilDiv(object.parts(), PAGE);
    }

    static byte[] page(MetaReader rows, ObjectName name, int page) throws IOException {
        byte[] row = rows.get(Keys.layout(name, page));
        if (row == null) {
            throw new DamageException("the catalog lacks the layout of a multipart object");
        }
        return row;
    }

    /** Parts count from 1 without gaps, and an object that was put whole is its only part. */
    static Extent find(MetaReader rows, ObjectName name, StoredObject object, int number) throws IOException {
        if (number > Math.max(1, object.parts())) {
            throw S3Error.INVALID_PART_NUMBER.because("The object has no part " + number + ".");
        }
        if (object.parts() == 0) {
            return new Extent(
                    object.content().recipe().whole(), object.content().checksum());
        }
        int page = (number - 1) / PAGE;
        int count = Math.min(PAGE, object.parts() - page * PAGE);
        return extents(page(rows, name, page), count).get((number - 1) % PAGE);
    }

    static List<Extent> extents(byte[] page, int count) throws DamageException {
        return Rows.parse(page, in -> {
            var extents = new ArrayList<Extent>();
            for (long offset = in.varint();
                    extents.size() < count;
                    offset = extents.getLast().range().end()) {
                extents.add(new Extent(new ByteRange(offset, in.varint()), Rows.readChecksum(in)));
            }
            return extents;
        });
    }
}
