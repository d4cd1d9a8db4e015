package dev.crimp.gateway.catalog;

import static com.google.common.base.Preconditions.checkArgument;

import dev.crimp.gateway.error.S3Error;
import dev.crimp.gateway.error.S3Exception;
import dev.crimp.storage.content.ContentStore;
import dev.crimp.storage.meta.MetaReader;
import dev.crimp.storage.meta.MetaStore;
import dev.crimp.storage.meta.MetaWriter;
import java.io.IOException;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Writes, finds, lists and deletes objects. */
public final class ObjectCatalog {
    /** An object in a listing. */
    public record Listed(String key, Content content, Instant modified) {}

    /** An object and one of its parts, as of one moment. */
    public record WithPart(StoredObject object, Layout.Extent part) {}

    /** What a copy holds: its source's recipe, perhaps under other digests and headers. */
    public record Copy(Content content, Map<String, String> headers) {}

    /** Decides on a copy, or refuses it, inside the transaction. */
    public interface Copier {
        Copy copyOf(StoredObject source) throws IOException;
    }

    private final MetaStore meta;
    private final ContentStore contents;
    private final InstantSource clock;

    ObjectCatalog(MetaStore meta, ContentStore contents, InstantSource clock) {
        this.meta = meta;
        this.contents = contents;
        this.clock = clock;
    }

    public StoredObject get(ObjectName name) throws IOException {
        return meta.read(rows -> require(rows, name));
    }

    public WithPart get(ObjectName name, int partNumber) throws IOException {
        return meta.read(rows -> {
            StoredObject object = require(rows, name);
            return new WithPart(object, Layout.find(rows, name, object, partNumber));
        });
    }

    public Page<Listed> list(Bucket bucket, ListQuery query) throws IOException {
        byte[] scope = Keys.objects(bucket.id());
        return meta.read(rows -> query.run(rows, scope, query.start(scope), (key, row) -> {
            StoredObject object = StoredObject.fromRow(row);
            return new Listed(key, object.content(), object.modified());
        }));
    }

    /** Refuses early what would be refused at commit as things stand, to spare the client sending its body. */
    public void precheck(ObjectName name, WriteCondition condition) throws IOException {
        if (!condition.isEmpty()) {
            condition.check(meta.<@Nullable StoredObject>read(rows -> find(rows, name)));
        }
    }

    public StoredObject put(ObjectName name, Content content, Map<String, String> headers, WriteCondition condition)
            throws IOException {
        var object = new StoredObject(content, clock.instant(), 0, "", headers);
        return meta.write(rows -> replace(rows, name, object, List.of(), condition));
    }

    /** No data moves. A copy that keeps its source's ETag keeps its parts too. */
    public StoredObject copy(ObjectName from, ObjectName to, Copier copier, WriteCondition condition)
            throws IOException {
        checkArgument(from.bucket().domain().equals(to.bucket().domain()), "a recipe stays in its domain");
        return meta.write(rows -> {
            StoredObject source = require(rows, from);
            Copy copy = copier.copyOf(source);
            int parts = copy.content().etag().equals(source.content().etag()) ? source.parts() : 0;
            var object = new StoredObject(copy.content(), clock.instant(), parts, "", copy.headers());
            var layout = new ArrayList<byte[]>();
            for (int page = 0; page < Layout.pageCount(object); page++) {
                layout.add(Layout.page(rows, from, page));
            }
            return replace(rows, to, object, layout, condition);
        });
    }

    /** Deletes those that exist, all at once. */
    public void delete(List<ObjectName> names) throws IOException {
        meta.write(rows -> {
            for (ObjectName name : names) {
                remove(rows, name, find(rows, name));
            }
            return names;
        });
    }

    /** The one way in which an object is committed. */
    StoredObject replace(
            MetaWriter rows, ObjectName name, StoredObject object, List<byte[]> layout, WriteCondition condition)
            throws IOException {
        BucketCatalog.checkLive(rows, name.bucket());
        StoredObject existing = find(rows, name);
        condition.check(existing);
        contents.retain(rows, object.content().recipe());
        remove(rows, name, existing);
        rows.put(Keys.object(name), object.toRow());
        for (int page = 0; page < layout.size(); page++) {
            rows.put(Keys.layout(name, page), layout.get(page));
        }
        rows.add(Keys.OBJECT_COUNT, 1);
        rows.add(Keys.LOGICAL_BYTES, object.content().size());
        rows.add(Keys.WRITTEN_BYTES, object.content().size());
        return object;
    }

    static @Nullable StoredObject find(MetaReader rows, ObjectName name) throws IOException {
        byte[] row = rows.get(Keys.object(name));
        return row == null ? null : StoredObject.fromRow(row);
    }

    static S3Exception noSuchKey() {
        return S3Error.NO_SUCH_KEY.because("The specified key does not exist.");
    }

    private static StoredObject require(MetaReader rows, ObjectName name) throws IOException {
        StoredObject object = find(rows, name);
        if (object == null) {
            throw noSuchKey();
        }
        return object;
    }

    private static void remove(MetaWriter rows, ObjectName name, @Nullable StoredObject existing) throws IOException {
        if (existing == null) {
            return;
        }
        rows.delete(Keys.object(name));
        for (int page = 0; page < Layout.pageCount(existing); page++) {
            rows.delete(Keys.layout(name, page));
        }
        rows.add(Keys.OBJECT_COUNT, -1);
        rows.add(Keys.LOGICAL_BYTES, -existing.content().size());
    }
}
