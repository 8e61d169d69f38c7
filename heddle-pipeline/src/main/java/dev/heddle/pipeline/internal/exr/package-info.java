/** What tinyexr lacks of OpenEXR: the choice of a part and a layer, and DWA compression. */
@NullMarked
package dev.heddle.pipeline.internal.exr;

import org.jspecify.annotations.NullMarked;
