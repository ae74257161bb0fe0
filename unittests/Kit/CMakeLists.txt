mygpu_add_unittest(KitTests DriverTest.cpp LINK MyGPUKit)
