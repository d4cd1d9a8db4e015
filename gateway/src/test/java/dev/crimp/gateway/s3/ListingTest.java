package dev.crimp.gateway.s3;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Lists;
import dev.crimp.gateway.http.PercentCoding;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import software.amazon.awssdk.services.s3.model.CommonPrefix;
import software.amazon.awssdk.services.s3.model.ListObjectsResponse;
import software.amazon.awssdk.services.s3.model.S3Object;

class ListingTest extends GatewayFixture {
    private static final List<String> LETTERS =
            List.of("a", "b", "/", "/", "+", "\0", Character.toString(0xE123), Character.toString(0x10400));
    private static final Comparator<String> UTF8_ORDER =
            Comparator.comparing(key -> key.getBytes(UTF_8), Arrays::compareUnsigned);

    @Test
    void listsInTheOrderOfUtf8() {
        List<String> keys = List.of("z", Character.toString(0xE123), Character.toString(0x10400));
        keys.reversed().forEach(key -> put(key, ""));
        assertThat(s3.listObjectsV2(b -> b.bucket(bucket)).contents())
                .extracting(S3Object::key)
                .isEqualTo(keys);
    }

    @Test
    void aCommonPrefixThatHoldsTheMarkerIsNotAfterIt() {
        List.of("a/1", "a/2", "b/1").forEach(key -> put(key, ""));
        assertThat(s3.listObjectsV2(b -> b.bucket(bucket).delimiter("/").startAfter("a/1"))
                        .commonPrefixes())
                .extracting(CommonPrefix::prefix)
                .containsExactly("b/");
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void pagesAreThoseOfAModel(long seed) throws IOException {
        var random = new Random(seed);
        var keys = new ArrayList<String>();
        for (int i = 0; i < 50; i++) {
            String key = text(random, 1, 5);
            keys.add(key);
            send(request("PUT", "/" + PercentCoding.encode(key)));
        }
        for (int i = 0; i < 25; i++) {
            String prefix = text(random, 0, 1);
            String delimiter = text(random, 0, 2);
            // A marker may be a key, or lie anywhere else, also inside a common prefix.
            String after = (random.nextBoolean() ? keys.get(random.nextInt(keys.size())) : "") + text(random, 0, 1);
            int limit = 2 + random.nextInt(12);
            List<List<String>> expected = Lists.partition(model(keys, prefix, delimiter, after), limit);

            var second = s3
                    .listObjectsV2Paginator(b -> b.bucket(bucket)
                            .prefix(prefix)
                            .delimiter(delimiter)
                            .startAfter(after)
                            .maxKeys(limit)
                            .encodingType("url"))
                    .stream()
                    .map(page -> merged(page.contents(), page.commonPrefixes()))
                    .toList();
            var first = new ArrayList<List<String>>();
            for (String marker = after; marker != null; ) {
                String from = marker;
                ListObjectsResponse page = s3.listObjects(b -> b.bucket(bucket)
                        .prefix(prefix)
                        .delimiter(delimiter)
                        .marker(from)
                        .maxKeys(limit)
                        .encodingType("url"));
                first.add(merged(page.contents(), page.commonPrefixes()));
                marker = page.isTruncated() ? page.nextMarker() : null;
            }
            assertThat(first)
                    .as("seed %d, query %d", seed, i)
                    .isEqualTo(second)
                    .isEqualTo(expected.isEmpty() ? List.of(List.of()) : expected);
        }
    }

    @Test
    void listsUploadsByKeyThenAge() {
        var expected = new ArrayList<String>();
        for (String key : List.of("a", "a", "a", "a!", "b/1", "b/2", "c")) {
            expected.add(key + " "
                    + s3.createMultipartUpload(b -> b.bucket(bucket).key(key)).uploadId());
        }
        expected.sort(null);
        expected.removeIf(upload -> upload.startsWith("b/"));
        for (int limit : List.of(1, 2, 5)) {
            var pages = s3.listMultipartUploadsPaginator(
                    b -> b.bucket(bucket).delimiter("/").maxUploads(limit));
            assertThat(pages.uploads())
                    .extracting(upload -> upload.key() + " " + upload.uploadId())
                    .isEqualTo(expected);
            assertThat(pages.commonPrefixes()).extracting(CommonPrefix::prefix).containsExactly("b/");
        }
    }

    private static List<String> model(List<String> keys, String prefix, String delimiter, String after) {
        return keys.stream()
                .filter(key -> key.startsWith(prefix))
                .map(key -> {
                    int at = key.indexOf(delimiter, prefix.length());
                    return delimiter.isEmpty() || at < 0 ? key : key.substring(0, at + delimiter.length());
                })
                .filter(entry -> UTF8_ORDER.compare(entry, after) > 0)
                .distinct()
                .sorted(UTF8_ORDER)
                .toList();
    }

    private static List<String> merged(List<S3Object> objects, List<CommonPrefix> prefixes) {
        assertThat(Lists.transform(objects, S3Object::key)).isSortedAccordingTo(UTF8_ORDER);
        return Stream.concat(
                        objects.stream().map(S3Object::key), prefixes.stream().map(CommonPrefix::prefix))
                .sorted(UTF8_ORDER)
                .toList();
    }

    private static String text(Random random, int least, int most) {
        return random.ints(random.nextInt(least, most + 1), 0, LETTERS.size())
                .mapToObj(LETTERS::get)
                .collect(Collectors.joining());
    }
}
