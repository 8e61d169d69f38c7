"""Writes the pictures in this folder with other programs than Heddle's libraries.

It needs NumPy, Pillow, OpenImageIO's Python module, and exrmetrics of OpenEXR 3.4.
Each picture holds ramp(), which PictureFormatsTest computes too.
The .ktx2 files hold it as well, and were written with Khronos's libktx.
"""

import io
import subprocess

import numpy as np
import OpenImageIO as oiio
from PIL import Image


def ramp(width, height, channels):
    y, x, c = np.mgrid[:height, :width, :channels]
    return ((8 + 2 * x + 3 * y + 20 * c) / 255).astype("f4")


def spec(pixels, kind, names=None, tile=0, **attributes):
    height, width, channels = pixels.shape
    result = oiio.ImageSpec(width, height, channels, kind)
    if names:
        result.channelnames = tuple(names)
    result.tile_width = result.tile_height = tile
    result.attribute("oiio:UnassociatedAlpha", 1)
    for key, value in attributes.items():
        result.attribute(key, value)
    return result


def write(name, pixels, kind, **options):
    out = oiio.ImageOutput.create(name)
    out.open(name, spec(pixels, kind, **options))
    out.write_image(pixels)
    out.close()


def write_parts(name, parts):
    out = oiio.ImageOutput.create(name)
    out.open(name, tuple(each for _, each in parts))
    for i, (pixels, each) in enumerate(parts):
        if i > 0:
            out.open(name, each, "AppendSubimage")
        out.write_image(pixels)
    out.close()


for coding in "rle zips piz pxr24 b44 b44a dwaa dwab".split():
    write(coding + ".exr", ramp(11, 35, 4), "half", compression=coding)
write("dwaa-tiles.exr", ramp(21, 35, 4), "float", tile=32, compression="dwaa")
write("xyz.exr", ramp(2, 1, 3), "float", names="XYZ")
layers = [f"View.{layer}.{c}" for layer in ("Albedo", "Combined") for c in "RGB"] + ["View.Depth.Z"]
write("layers.exr", ramp(2, 1, 7), "float", names=layers)
write_parts("parts.exr", [(ramp(2, 1, 3), spec(ramp(2, 1, 3), "float", name="first")),
                          (-ramp(2, 1, 3), spec(ramp(2, 1, 3), "float", name="second"))])

# Lossy layers, beside what OpenEXR itself makes of them.
y, x, c = np.mgrid[:20, :27, :8]
waves = (3 * np.sin(x / 6 + c) * np.cos(y / 7)).astype("f4")
names = ["R", "G", "B", "A", "Z", "glow.R", "glow.G", "glow.B"]
write("waves.exr", waves, "half", names=names, compression="dwab")
subprocess.run("exrmetrics --convert -z zip -o waves-decoded.exr waves.exr".split(), check=True)

write("rle.tga", ramp(11, 5, 4), "uint8", compression="rle")
write("alpha.bmp", ramp(11, 5, 4), "uint8")
write("wide.hdr", ramp(11, 5, 3), "float")
write("narrow.hdr", ramp(3, 5, 3), "float")
write("bytes.tif", ramp(11, 5, 3), "uint8", compression="lzw")
write("words.tif", ramp(11, 5, 4), "uint16", tile=16, compression="zip")
write("floats.tif", ramp(11, 5, 3) * 100 - 9, "float", compression="zip")
write("turned.tif", np.rot90(ramp(11, 5, 3)).copy(), "uint8", Orientation=6)
write_parts("pages.tif", [(ramp(2, 1, 3) * k, spec(ramp(2, 1, 3), "float")) for k in (1, 2)])

rgba = Image.fromarray(np.round(ramp(11, 5, 4) * 255).astype("u1"))
rgba.save("lossless.webp", lossless=True, exact=True)
rgba.save("lossy.webp", quality=100)
rgba.save("masks.dds")
rgba.save("dxt5.dds", pixel_format="DXT5")
rgba.convert("CMYK").save("cmyk.tif")
rgba.convert("RGB").convert("YCbCr").save("ycbcr.tif")
Image.frombytes("LAB", (1, 1), bytes(3)).save("lab.tif")
write("flow.tif", ramp(2, 1, 2) * 100 - 9, "float", names="UV", compression="zip")
Image.fromarray(np.round(ramp(2, 1, 2) * 255).astype("u1")).save("grey-alpha.tif")

# Noise does not compress, so libwebp stores this alpha as it is. The PNG has what libwebp makes of
# those bytes under each of the four filters, one below the other.
noise = np.random.default_rng(1).integers(0, 256, (5, 7, 4), "u1")
Image.fromarray(noise).save("noise.webp")
webp = bytearray(open("noise.webp", "rb").read())
method = webp.index(b"ALPH") + 8
assert webp[method] & 3 == 0
alphas = []
for alpha_filter in range(4):
    webp[method] = alpha_filter << 2
    alphas.append(np.asarray(Image.open(io.BytesIO(webp)))[..., 3])
Image.fromarray(np.vstack(alphas)).save("noise-alphas.png")
