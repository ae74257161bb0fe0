mygpu_add_unittest(CodeObjectTests CodeObjectTest.cpp LINK MyGPUCodeObject)
target_compile_definitions(CodeObjectTests PRIVATE
  MYGPU_TEST_INPUTS="${PROJECT_SOURCE_DIR}/test/Inputs")
