package dev.crimp.storage.identity;

import dev.crimp.reduction.seal.BlobKind;
import dev.crimp.reduction.seal.Keyholder;
import dev.crimp.reduction.seal.Sealer;
import dev.crimp.reduction.seal.Secret;
import dev.crimp.reduction.seal.StoreKeys;
import dev.crimp.reduction.wire.DamageException;
import dev.crimp.reduction.wire.WireWriter;
import dev.crimp.storage.blob.BlobStore;
import dev.crimp.storage.blob.Series;
import java.io.IOException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * A store's configuration and keys.
 *
 * @param created whether this opening made the store
 */
public record StoreIdentity(StoreConfig config, StoreKeys keys, boolean created) {
    private static final String CONFIG = "config";
    private static final Series KEYS = new Series("keys/");

    /** May refuse a place before anything is written there. */
    public interface Expectation {
        /** Receives the id of the store in that place, or null if one would be created. */
        void check(@Nullable UUID found) throws IOException;
    }

    /**
     * Opens the store, or creates one where there is nothing. Creation writes the keys and then the configuration, each
     * only if absent, and reads back what won; so it can be repeated after a crash, and raced.
     *
     * @param singleWriter whether to accept a downstream that has no create-if-absent
     * @throws WrongKeyException with nothing written
     * @throws FormatException with nothing written
     */
    public static StoreIdentity openOrCreate(
            BlobStore blobs, Keyholder keyholder, boolean singleWriter, Expectation expected, SecureRandom random)
            throws IOException {
        // In the reverse order of writing, so that a creation in progress never looks like damage.
        String occupant = firstOccupant(blobs);
        byte[] sealedConfig = blobs.get(CONFIG);
        StoreKeys keys = readKeys(blobs, keyholder);
        if (occupant != null && keys == null) {
            throw new IOException(("%s holds %s but no store keys; choose an empty place for a new store,"
                            + " or restore keys/ if this is one")
                    .formatted(blobs, occupant));
        }
        if (occupant != null && sealedConfig == null) {
            throw new DamageException(
                    "%s holds %s but no config; restore config from a copy of the store".formatted(blobs, occupant));
        }
        StoreIdentity existing = keys == null || sealedConfig == null ? null : open(sealedConfig, keys, false, random);
        expected.check(existing == null ? null : existing.config.id());
        CreateProbe.require(blobs, singleWriter);
        if (existing != null) {
            return existing;
        }
        if (keys == null) {
            String name = KEYS.name(1);
            byte[] document = keyholder.lock(name, StoreKeys.generate(random));
            keys = keyholder.unlock(name, createOrRead(blobs, name, document));
        }
        byte[] config = StoreConfig.generate(random).encode();
        byte[] proposed = new Sealer(keys.sealing(), random).seal(BlobKind.CONFIG, CONFIG, config);
        byte[] winner = createOrRead(blobs, CONFIG, proposed);
        return open(winner, keys, Arrays.equals(winner, proposed), random);
    }

    /** For every blob but the configuration and the keys. No other store opens them, even one with the same keys. */
    public Sealer sealer(SecureRandom random) {
        byte[] id = new WireWriter()
                .u64(config.id().getMostSignificantBits())
                .u64(config.id().getLeastSignificantBits())
                .toBytes();
        return new Sealer(
                keys.sealing().stream()
                        .map(key -> new Secret(key.derive("crimp store", id, Secret.SIZE)))
                        .toList(),
                random);
    }

    private static StoreIdentity open(byte[] sealedConfig, StoreKeys keys, boolean created, SecureRandom random)
            throws IOException {
        byte[] config = new Sealer(keys.sealing(), random).open(BlobKind.CONFIG, CONFIG, sealedConfig);
        return new StoreIdentity(StoreConfig.decode(config), keys, created);
    }

    /** The first blob that a half-finished creation would not have left. */
    private static @Nullable String firstOccupant(BlobStore blobs) throws IOException {
        List<String> occupants = new ArrayList<>();
        blobs.list("", blob -> {
            if (!blob.name().equals(KEYS.name(1)) && !blob.name().equals(CreateProbe.NAME)) {
                occupants.add(blob.name());
            }
            return occupants.isEmpty();
        });
        return occupants.isEmpty() ? null : occupants.getFirst();
    }

    private static @Nullable StoreKeys readKeys(BlobStore blobs, Keyholder keyholder) throws IOException {
        AtomicReference<@Nullable String> last = new AtomicReference<>();
        KEYS.list(blobs, (_, blob) -> {
            last.set(blob.name());
            return true;
        });
        String name = last.get();
        return name == null ? null : keyholder.unlock(name, read(blobs, name));
    }

    private static byte[] createOrRead(BlobStore blobs, String name, byte[] content) throws IOException {
        blobs.create(name, content);
        return read(blobs, name);
    }

    private static byte[] read(BlobStore blobs, String name) throws IOException {
        byte[] content = blobs.get(name);
        if (content == null) {
            throw new DamageException(name + " vanished from " + blobs + "; check what else writes there");
        }
        return content;
    }
}
