package dev.downstage.core.function;

import dev.downstage.core.scalar.EncodingOperations;
import dev.downstage.core.scalar.Scalar;
import dev.downstage.core.scalar.Scalars;
import dev.downstage.core.scalar.TextOperations;
import dev.downstage.core.type.Type;
import java.nio.charset.StandardCharsets;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Encodings and digests of a text's UTF-8 bytes. */
final class EncodingFunctions {
  /**
   * The bytes of one character other than U+0000, which PostgreSQL cannot hold. Each follows a %.
   */
  private static final String CHARACTER =
      String.join(
              "|",
              "%0[1-9A-F]",
              "%[1-7][0-9A-F]",
              "%(?:C[2-9A-F]|D[0-9A-F])_",
              "%E0%[AB][0-9A-F]_",
              "%E[1-9A-CEF]__",
              "%ED%[89][0-9A-F]_",
              "%F0%[9AB][0-9A-F]__",
              "%F[1-3]___",
              "%F4%8[0-9A-F]__")
          .replace("_", "%[89AB][0-9A-F]");

  private static final String LATIN_1 =
      IntStream.rangeClosed(1, 255).mapToObj(Character::toString).collect(Collectors.joining());

  /** Code page 37 for each of those. The JDK's table gives two codes to the line feed. */
  private static final String EBCDIC =
      new String(
          HexFormat.of()
              .parseHex(
                  "010203372d2e2f1605250b0c0d0e0f101112133c3d322618193f271c1d1e1f40"
                      + "5a7f7b5b6c507d4d5d5c4e6b604b61f0f1f2f3f4f5f6f7f8f97a5e4c7e6e6f7c"
                      + "c1c2c3c4c5c6c7c8c9d1d2d3d4d5d6d7d8d9e2e3e4e5e6e7e8e9bae0bbb06d79"
                      + "818283848586878889919293949596979899a2a3a4a5a6a7a8a9c04fd0a10720"
                      + "2122232415061728292a2b2c090a1b30311a333435360838393a3b04143eff41"
                      + "aa4ab19fb26ab5bdb49a8a5fcaafbc908feafabea0b6b39dda9b8bb7b8b9ab64"
                      + "65626663679e687471727378757677ac69edeeebefecbf80fdfefbfcadae5944"
                      + "45424643479c4854515253585556578c49cdcecbcfcce170dddedbdc8d8edf"),
          StandardCharsets.ISO_8859_1);

  static final List<Definition> ALL =
      List.of(
          Texts.define(
              "SizeOf(text)",
              "The number of bytes in UTF-8.",
              "SizeOf('naïve')",
              texts -> texts.in().apply(EncodingOperations.BYTE_LENGTH, Type.INT32, texts.text(0))),
          Definition.of(
              "RawLength(binary)",
              "The number of bytes; of text, in UTF-8.",
              "RawLength('naïve')",
              in ->
                  in.apply(
                      EncodingOperations.BYTE_LENGTH,
                      Type.INT32,
                      in.<Scalar>convert(
                          0,
                          value ->
                              value.type().is(Type.Kind.BINARY)
                                  ? value
                                  : in.conversions().text(value)))),
          Texts.define(
              "IsBase64(text)",
              "1 if the text is Base64, padded and on one line, else 0.",
              "IsBase64('cGF5')",
              texts -> texts.flag(isBase64(texts, texts.text(0)))),
          Texts.define(
              "StringToBase64(text)",
              "The UTF-8 bytes in Base64, padded and on one line.",
              "StringToBase64('pay')",
              texts -> texts.apply(EncodingOperations.TO_BASE64, texts.text(0))),
          Texts.define(
              "Base64ToString(text)",
              "The reverse. Bytes that are not UTF-8, or are zero, are a row error.",
              "Base64ToString('cGF5')",
              EncodingFunctions::fromBase64),
          Texts.define(
              "UrlEncode(text)",
              "Writes each UTF-8 byte as `%` and two digits, but for A to Z, a to z, 0 to 9 and"
                  + " `-._~`.",
              "UrlEncode('a b&c')",
              texts -> texts.apply(EncodingOperations.URL_ENCODE, texts.text(0))),
          Texts.define(
              "UrlDecode(text)",
              "The reverse; `+` stays. A stray `%`, and bytes that are not UTF-8 or are zero, are a"
                  + " row error.",
              "UrlDecode('a%20b%26c')",
              EncodingFunctions::fromUrl),
          Texts.define(
              "Ebcdic(text)",
              "Turns each Latin-1 character into the one whose code is its byte in EBCDIC code page"
                  + " 37. Any other is a row error.",
              "Ebcdic('A')",
              texts -> recode(texts, LATIN_1, EBCDIC)),
          Texts.define(
              "Ascii(text)",
              "The reverse of Ebcdic.",
              "Ascii('Á')",
              texts -> recode(texts, EBCDIC, LATIN_1)),
          digest("MD5"),
          digest("StringToMD5"),
          redundancyCode("CRC32"),
          redundancyCode("ChecksumCRC32"),
          cipher("EncryptString"),
          cipher("DecryptString"));

  private EncodingFunctions() {}

  private static Definition digest(String name) {
    return Definition.of(
        name + "(text)",
        "The MD5 digest of the UTF-8 bytes, in lower-case hexadecimal.",
        name + "('abc')",
        in -> in.apply(TextOperations.MD5, new Type.Chars(32, false), in.text(0)));
  }

  private static Definition redundancyCode(String name) {
    return Definition.refused(
        name + "(text)",
        "Its polynomial is not published, so codes might not match stored ones. Use MD5.");
  }

  private static Definition cipher(String name) {
    return Definition.refused(
        name + "(text, key)",
        "The cipher's mode and padding are not published, so texts could not be exchanged with"
            + " DataStage.");
  }

  private static Scalar isBase64(Texts texts, Scalar text) {
    Scalar excess = texts.in().arithmetic().remainder(texts.length(text), Scalars.whole(4));
    return Scalars.and(
        texts.matches(text, "[A-Za-z0-9+/]*={0,2}"), Texts.equal(excess, Texts.ZERO));
  }

  private static Scalar fromBase64(Texts texts) {
    Scalar text = texts.text(0);
    Scalar valid = texts.checked(text, isBase64(texts, text), "the text is not Base64");
    return fromHex(texts, texts.apply(EncodingOperations.BASE64_TO_HEX, valid));
  }

  /** The text whose UTF-8 bytes these upper-case digits spell. */
  static Scalar fromHex(Texts texts, Scalar digits) {
    Scalar hex = texts.share(digits);
    return texts.apply(
        EncodingOperations.HEX_TO_TEXT,
        texts.checked(
            hex,
            texts.consistsOf(hex, CHARACTER.replace("%", "")),
            "the bytes are not UTF-8 text"));
  }

  private static Scalar fromUrl(Texts texts) {
    Scalar text = texts.text(0);
    Scalar valid =
        texts.consistsOf(texts.translate(text, "abcdef", "ABCDEF"), "[^%]+|" + CHARACTER);
    return texts.apply(
        EncodingOperations.URL_DECODE,
        texts.checked(text, valid, "the % codes do not spell UTF-8 text"));
  }

  private static Scalar recode(Texts texts, String from, String to) {
    Scalar text = texts.text(0);
    Scalar valid = texts.matches(text, "[\\x00-\\xff]*");
    return Scalars.retype(
        texts.translate(
            texts.checked(text, valid, "the text has a character past U+00FF"), from, to),
        TextFunctions.noLongerThan(text));
  }
}
