package org.retigraph.extractors.torchscript;

import ai.djl.pytorch.jni.IValue;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.List;

/**
 * Reads a network's dictionary in its own order. DJL's public way puts the entries into a hash map,
 * so this goes to the native call behind it.
 */
final class Dictionaries {
  private Dictionaries() {}

  /** Each key followed by its value. The caller closes them. */
  static List<IValue> entries(IValue dictionary) {
    try {
      Class<?> library = Class.forName("ai.djl.pytorch.jni.PyTorchLibrary");
      Field instance = library.getDeclaredField("LIB");
      Method toMap = library.getDeclaredMethod("iValueToMap", long.class);
      Constructor<IValue> wrap = IValue.class.getDeclaredConstructor(long.class);
      AccessibleObject.setAccessible(new AccessibleObject[] {instance, toMap, wrap}, true);
      List<IValue> entries = new ArrayList<>();
      for (long handle : (long[]) toMap.invoke(instance.get(null), dictionary.getHandle())) {
        entries.add(wrap.newInstance(handle));
      }
      return entries;
    } catch (ReflectiveOperationException e) {
      throw new LinkageError("this version of DJL reads dictionaries in another way", e);
    }
  }
}
